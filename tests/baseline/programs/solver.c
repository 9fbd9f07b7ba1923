void burn(void);

void solve(int count)
{
    for (int i = 0; i < count; i++) /* hot */
        burn();
}

void solve_more(int count)
{
    solve(count + 1);
}
