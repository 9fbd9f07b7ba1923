/* Marks regions as its arguments say, and stands for their work with counts that the tests know.
 *
 *   +NAME, -NAME   begin and end a region      =NAME    NAME's work, as the PMU double's script has it
 *   fma:N, lines:N add to a shared counter     pages:N  touch N fresh pages
 *   sleep:MS       wait                        many:N   N empty regions named "tiny"
 *   noisy          add to `lines` the next number of the file "noise", which is then used up
 *   thread ... ;   and fork ... ;  do the rest in a thread or a child, and wait for it
 *   slow:MS        make each reading so slow   close, exec    close all descriptors; become `true`
 *   team           the work of "kernel" in each of four OpenMP threads
 *   echo           copy a line of input        exit:N, abort */
#include <offgauge.h>
#include <sde_lib.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

void pmu_double_work(const char *name) __attribute__((weak));

static long long fused, lines;
static useconds_t reading_delay;

static long long read_lines(void *unused)
{
    (void)unused;
    if (reading_delay)
        usleep(reading_delay);
    return lines;
}

static void work_in_team(void)
{
#pragma omp parallel num_threads(4)
    pmu_double_work("kernel");
}

static void touch_pages(long count)
{
    size_t page = (size_t)getpagesize(), bytes = (size_t)count * page;
    char *data = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(data, bytes, MADV_NOHUGEPAGE);
    for (size_t at = 0; at < bytes; at += page)
        ((volatile char *)data)[at] = 1;
}

static long next_noise(void)
{
    char line[32] = "0";
    FILE *numbers = popen("head -1 noise && sed -i 1d noise", "r");
    fgets(line, sizeof line, numbers);
    pclose(numbers);
    return atol(line);
}

static void act(const char *word)
{
    char line[100];
    long number = strchr(word, ':') ? atol(strchr(word, ':') + 1) : 0;
    if (*word == '+')
        offgauge_begin(word + 1); // BEGIN
    else if (*word == '-')
        offgauge_end(word + 1); // END
    else if (*word == '=')
        pmu_double_work(word + 1);
    else if (strncmp(word, "fma:", 4) == 0)
        fused += number;
    else if (strncmp(word, "lines:", 6) == 0)
        lines += number;
    else if (strncmp(word, "pages:", 6) == 0)
        touch_pages(number);
    else if (strncmp(word, "sleep:", 6) == 0)
        usleep((useconds_t)(1000 * number));
    else if (strncmp(word, "slow:", 5) == 0)
        reading_delay = (useconds_t)(1000 * number);
    else if (strcmp(word, "team") == 0)
        work_in_team();
    else if (strcmp(word, "exec") == 0)
        execvp("true", (char *[]){"true", NULL});
    else if (strcmp(word, "noisy") == 0)
        lines += next_noise();
    else if (strcmp(word, "echo") == 0)
        fputs(fgets(line, sizeof line, stdin) ? line : (exit(9), ""), stdout);
    else if (strncmp(word, "exit:", 5) == 0)
        exit((int)number);
    else if (strcmp(word, "abort") == 0)
        abort();
    for (int i = 3; strcmp(word, "close") == 0 && i < 1024; i++)
        close(i);
    for (long i = 0; strncmp(word, "many:", 5) == 0 && i < number; i++) {
        offgauge_begin("tiny");
        fused++;
        offgauge_end("tiny");
    }
}

static void *perform(void *words)
{
    for (char **word = words; *word && strcmp(*word, ";") != 0; word++) {
        pthread_t thread;
        if (strcmp(*word, "thread") == 0) {
            pthread_create(&thread, NULL, perform, word + 1);
            pthread_join(thread, NULL);
        } else if (strcmp(*word, "fork") != 0) {
            act(*word);
            continue;
        } else if (fork() == 0) {
            perform(word + 1);
            _exit(0);
        } else {
            wait(NULL);
        }
        while (strcmp(*word, ";") != 0)
            word++;
    }
    return NULL;
}

int main(int count, char **words)
{
    (void)count;
    papi_handle_t library = papi_sde_init("demo");
    papi_sde_register_counter(library, "fma", PAPI_SDE_DELTA, PAPI_SDE_long_long, &fused);
    papi_sde_register_counter_cb(library, "lines", PAPI_SDE_DELTA, PAPI_SDE_long_long, read_lines, NULL);
    perform(words + 1);
    return 0;
}
