/* Reductions and atomic updates, and sums that are neither. */
#include "cases.h"

#include <math.h>
#include <stdatomic.h>

double a[64] = {3, -1, 4, -1, 5, 9, -2, 6}, b[64], grid[8][8], result, total, weights[8];
int bins[8] = {0, 1, 1, 3, 1, 0, 2, 3}, distinct[8] = {5, 2, 7, 0, 1, 6, 3, 4}, counts[8], outcome;

CASE(in_registers)
{
    double sum = 0, product = 1;
    // LOOP reduction subject=sum reduction:sum=add fp64=16
    for (int i = 0; i < 8; i++)
        sum += a[i] * b[i];
    // LOOP reduction reduction:product=multiply reduction:sum=add
    for (int i = 0; i < 8; i++) {
        product *= a[i];
        sum -= a[i];
    }
    int count = 0, mask = 0;
    // LOOP reduction reduction:count=add reduction:mask=xor
    for (int i = 0; i < 8; i++)
        if (a[i] > 0) {
            count++;
            mask ^= bins[i];
        }
    result = sum + product + count + mask;
}

CASE(extremes)
{
    double low = a[0], high = a[0], largest = 0;
    // LOOP reduction reduction:low=min reduction:high=max fp64=0
    for (int i = 0; i < 8; i++) {
        if (a[i] < low)
            low = a[i];
        high = high > a[i] ? high : a[i];
    }
    // LOOP reduction reduction:largest=max
    for (int i = 0; i < 8; i++)
        largest = fmax(largest, fabs(a[i]));
    result = low + high + largest;
}

CASE(nested)
{
    double sum = 0;
    int n = hidden(8);
    // LOOP reduction subject=sum
    for (int i = 0; i < n; i++)
        // LOOP reduction subject=sum
        for (int j = 0; j < i; j++)
            sum += grid[i][j];
    result = sum;
    // LOOP parallel
    for (int i = 0; i < n; i++)
        // LOOP reduction
        for (int j = 0; j < n; j++)
            b[i] += grid[i][j];
    // LOOP reduction|atomic subject=b
    for (int i = 0; i < n; i++)
        // LOOP parallel
        for (int j = 0; j < n; j++)
            b[j] += grid[i][j];
}

APART void add_through(double *sum, const double *values, int n)
{
    // LOOP reduction subject=sum total.reduction store:sum.update=add store:sum.conflicts=1
    for (int i = 0; i < n; i++)
        *sum += values[i];
}

APART void add_to_total(double value)
{
    total += value;
}

CASE(in_memory)
{
    static double kept;
    // LOOP reduction subject=kept
    for (int i = 0; i < 8; i++)
        kept += a[i];
    // LOOP reduction subject=total
    for (int i = 0; i < 8; i++)
        total += a[i];
    // LOOP reduction subject=total total.reduction
    for (int i = 0; i < 8; i++)
        add_to_total(a[i]);
    add_through(&total, a, 8);
    result = kept;
}

CASE(conditional_in_a_nest)
{
    // LOOP reduction
    for (int i = 0; i < 8; i++)
        // LOOP reduction
        for (int j = 0; j <= i; j++)
            if (j > 3)
                total *= a[8 - i] + 1;
}

APART void add_own_element(double *sum, const double *values, int n)
{
    // LOOP sequential raw
    for (int i = 0; i < n; i++)
        *sum += values[i];
}

CASE(sum_is_one_of_its_terms)
{
    add_own_element(&b[5], b, 8);
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        b[7] += b[i];
}

CASE(running_sums)
{
    double sum = 0;
    // LOOP sequential scalar subject=sum
    for (int i = 0; i < 8; i++) {
        sum += a[i];
        b[i] = sum;
    }
    // LOOP sequential subject=total
    for (int i = 0; i < 8; i++) {
        add_to_total(a[i]);
        b[i] = total;
    }
    // LOOP sequential subject=total
    for (int i = 0; i < 8; i++) {
        b[i] = total;
        total += a[i];
    }
    // LOOP sequential subject=sum
    for (int i = 0; i < 8; i++) {
        // LOOP reduction
        for (int j = 0; j < 8; j++)
            sum += grid[i][j];
        b[i] = sum;
    }
}

CASE(read_once_on_the_way)
{
    int first = hidden(0), last = hidden(7);
    // LOOP sequential subject=total
    for (int i = 0; i < 8; i++) {
        add_to_total(a[i]);
        if (i == first)
            result = total;
    }
    // LOOP sequential subject=total
    for (int i = 0; i < 8; i++) {
        if (i == first)
            result = total;
        else
            add_to_total(a[i]);
    }
    // LOOP sequential subject=total
    for (int i = 0; i < 8; i++) {
        add_to_total(a[i]);
        if (i == last)
            result = total;
    }
}

CASE(order_matters)
{
    double x = 1;
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        x = a[i] - x;
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        x = a[i] / x;
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        x += x * a[i];
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        x = bins[i] ? x + a[i] : x * a[i];
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        x = bins[i] ? x + a[i] : 0;
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        if (x < 10)
            x += a[i];
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        x = fmax(x + a[i], 0);
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        x = fmin(fmax(x, a[i]), b[i]);
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        if (a[i] > x)
            x = b[i];
    int truncated = 0;
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        truncated += a[i] / 2;
    result = x + truncated;
}

CASE(order_matters_less_plainly)
{
    double sum = 0, lost = 0;
    // LOOP sequential
    for (int i = 0; i < 8; i++) {
        double term = a[i] - lost, next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    // LOOP sequential
    for (int i = 0; i < 8; i++) {
        sum *= a[i];
        // LOOP reduction
        for (int j = 0; j < 8; j++)
            sum += grid[i][j];
    }
    // LOOP sequential
    for (int i = 0; i < 8; i++) {
        sum += a[i];
        if (sum > 1e9)
            break;
    }
    result = sum;
}

APART void raise_to_largest(double *best, int n)
{
    // LOOP reduction store:best.update=max
    for (int i = 0; i < n; i++)
        if (a[i] > *best)
            *best = a[i];
}

APART void add_and_multiply(double *sum, double *product, int n)
{
    // LOOP sequential
    for (int i = 0; i < n; i++) {
        *sum += a[i];
        *product *= a[i];
    }
}

APART void add_in_two_widths(char *bytes, int n)
{
    // LOOP sequential
    for (int i = 0; i < n; i++) {
        *bytes += 100;
        *(short *)bytes += 100;
    }
}

CASE(through_pointers)
{
    add_in_two_widths((char *)counts, 8);
    total = 0;
    raise_to_largest(&total, 8);
    add_and_multiply(&total, &total, 8);
}

CASE(records_along_the_way)
{
    double best = 0;
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        if (a[i] > best) {
            best = a[i];
            b[i] = 1;
        }
    result = best;
}

CASE(histograms)
{
    // LOOP atomic subject=counts lines=+1,+1 counts.atomic store:counts.update=add store:counts.conflicts=1
    for (int i = 0; i < 8; i++)
        counts[bins[i]]++;
    // LOOP atomic store:weights.update=max
    for (int i = 0; i < 8; i++)
        weights[bins[i]] = fmax(weights[bins[i]], a[i]);
    // LOOP atomic
    for (int i = 0; i < 8; i++) {
        weights[i] += a[i];
        weights[(i + 1) % 8] -= a[i];
    }
    // LOOP parallel weights.plain store:weights.conflicts=0
    for (int i = 0; i < 8; i++)
        weights[distinct[i]] += a[i];
}

CASE(not_histograms)
{
    // LOOP sequential subject=counts
    for (int i = 0; i < 8; i++)
        b[i] = counts[bins[i]]++;
    // LOOP sequential subject=weights
    for (int i = 0; i < 8; i++) {
        if (i % 2)
            weights[bins[i]] += a[i];
        else
            weights[bins[i]] *= a[i];
    }
    // LOOP sequential subject=weights
    for (int i = 0; i < 7; i++) {
        weights[i] += a[i];
        weights[i + 1] = 0;
    }
    // LOOP sequential subject=weights
    for (int i = 0; i < 7; i++) {
        weights[i] = 0;
        weights[i + 1] += a[i];
    }
    // LOOP sequential subject=weights
    for (int i = 1; i < 8; i++)
        weights[i] += weights[i - 1];
    // LOOP sequential subject=counts
    for (int i = 0; i < 8; i++)
        if (counts[bins[i]] < 100)
            counts[bins[i]]++;
    result = weights[hidden(3)];
}

atomic_int tickets, hits[8];

CASE(atomics_in_the_source)
{
    // LOOP atomic atomic:hits.result_used=no loaded=64 stored=32
    for (int i = 0; i < 8; i++)
        atomic_fetch_add(&hits[bins[i]], 1);
    // LOOP atomic|sequential atomic:tickets.result_used=yes
    for (int i = 0; i < 8; i++)
        b[atomic_fetch_add(&tickets, 1)] = a[i];
    // LOOP atomic|sequential
    for (int i = 0; i < 8; i++)
        b[i] = atomic_exchange(&tickets, i);
}

int main(void)
{
    return 0;
}
