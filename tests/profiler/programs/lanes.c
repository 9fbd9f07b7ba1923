/* Loops whose iterations or calls differ. samples_test.c knows the formulae. */
double a[1000], b[1000], grid[100][100];
int order[1000], lengths[1000];

int main(void)
{
    for (int i = 0; i < 1000; i++) {
        order[i] = i * i % 997;
        lengths[i] = i * i % 7;
    }
    // LOOP:regular
    for (int i = 0; i < 1000; i++)
        a[i] = b[999 - i];
    // LOOP:gather
    for (int i = 0; i < 1000; i++)
        a[i] = b[order[i]];
    // LOOP:divergent
    for (int i = 0; i < 1000; i++)
        if (lengths[i] > 1)
            a[i] /= 3;
    // LOOP:ragged
    for (int i = 0; i < 990; i++)
        for (int j = 0; j < lengths[i] + 1; j++)
            a[i] += b[order[i + j]] / 3;
    // LOOP:sequential
    for (int i = 1; i < 1000; i++)
        a[i] = a[i - 1] + b[order[i]];
    for (int k = 0; k < 100; k++)
        // LOOP:shrinking
        for (int i = k; i < 100; i++)
            // LOOP:shrinking_row
            for (int j = k; j < 100; j++)
                grid[i][j] /= 3;
    return 0;
}
