#include <vector>

class Field
{
public:
    std::vector<double> values = std::vector<double>(40, 1.0);

    double energy() const
    {
        double sum = 0;
        // LOOP reduction function=energy depth=2 calls=5 iterations=200 fp64=400 read=320
        for (double value : values)
            sum += value * value;
        return sum;
    }
};

static Field field;

extern "C" double *field_values()
{
    return field.values.data();
}

extern "C" double field_energy()
{
    return field.energy();
}
