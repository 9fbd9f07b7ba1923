/* Templates, containers, virtual calls and exceptions. */
#include "cases.h"

#include <vector>

double result;

template <typename Real> APART void scale(std::vector<Real> &values)
{
    // LOOP parallel calls=2 iterations=30 fp64=10 fp32=20 function=scale*
    for (Real &value : values)
        value *= 3;
}

static void containers()
{
    std::vector<double> wide(10, 1.0), grown;
    std::vector<float> narrow(20, 1.0F);
    scale(wide);
    scale(narrow);
    // LOOP parallel iterations=10 fp64=10 wide.written=80 wide.heap
    for (std::size_t i = 0; i < wide.size(); i++)
        wide.at(i) += narrow[i];
    // LOOP sequential iterations=10
    for (double value : wide)
        grown.push_back(value);
    grown.clear();
    // LOOP sequential iterations=10
    for (double value : wide)
        grown.push_back(value);
    // LOOP parallel iterations=10 fp64=10
    for (std::size_t i = 0; i < 10; i++) {
        std::vector<double> scratch(hidden(4), wide[i]);
        wide[i] = scratch[0] + scratch[3];
    }
    double sum = 0;
    auto add = [&](double value) { sum += value; };
    // LOOP reduction iterations=10 fp64=10
    for (double value : grown)
        add(value);
    result = sum + wide[hidden(0)];
}

static void nested_containers()
{
    std::vector<std::vector<double>> rows(8, std::vector<double>(hidden(8)));
    // LOOP parallel iterations=8
    for (auto &row : rows)
        row.assign(row.size(), 2.0);
    // LOOP sequential
    for (std::size_t i = 1; i < rows.size(); i++)
        rows[i] = rows[i - 1];
    result = rows[7][hidden(0)];
}

struct Filter {
    virtual double apply(double value) = 0;
};

struct Gain : Filter {
    double apply(double value) override
    {
        return 3 * value;
    }
};

struct Smoother : Filter {
    double state = 0;
    double apply(double value) override
    {
        return state = (state + value) / 2;
    }
};

double samples[8];

static void virtual_calls()
{
    Gain gain;
    Smoother smoother;
    Filter *filters[] = {&gain, &smoother}, *first = filters[hidden(0)], *second = filters[hidden(1)];
    // LOOP parallel fp64=8
    for (double &sample : samples)
        sample = first->apply(sample);
    // LOOP sequential raw fp64=16
    for (double &sample : samples)
        sample = second->apply(sample);
}

double grid[8][8];

APART void fill_until(int i, int last)
{
    // LOOP calls=4 iterations=10 fp64=6 depth=2
    for (int j = 0; j < 8; j++) {
        if (j == last)
            throw j;
        grid[i][j] += 1;
    }
}

struct Tidy {
    ~Tidy()
    {
        // LOOP calls=3 iterations=6 fp64=6
        for (int i = 0; i < hidden(2); i++)
            samples[i] += 1;
    }
};

APART void check(int i)
{
    if (i == 2)
        throw i;
}

static void exceptions()
{
    // LOOP calls=1 iterations=4 fp64=10
    for (int i = 0; i < 4; i++) {
        try {
            fill_until(i, i);
        } catch (int) {
            samples[i] += 1;
        }
    }
    try {
        // LOOP sequential calls=1 iterations=3 grid.written=16
        for (int i = 0; i < 8; i++) {
            Tidy tidy;
            check(i);
            grid[0][i] += 1;
        }
    } catch (int) {
        // LOOP parallel depth=1 iterations=8
        for (double &sample : samples)
            sample += 1;
    }
}

int main()
{
    containers();
    nested_containers();
    virtual_calls();
    exceptions();
}
