double *field_values(void), field_energy(void);
void relax(double *values, int n);

int main(void)
{
    double *values = field_values(), energy = 0;
    // LOOP sequential iterations=5 fp64=1195 depth=1 written=320
    for (int step = 0; step < 5; step++) {
        relax(values, 40);
        energy += field_energy();
    }
    return energy > 0 ? 0 : 1;
}
