/* Loops in threads, in a forked child, and asleep. */
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

void burn(void);

static int count;

static void *work(void *unused)
{
    for (int i = 0; i < 2 * count; i++) /* hot */
        burn();
    return unused;
}

int main(int argc, char **argv)
{
    (void)argv;
    pthread_t threads[2];
    count = argc + 1;
    pthread_create(&threads[0], NULL, work, NULL);
    pthread_create(&threads[1], NULL, work, NULL);
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
    if (fork() == 0) {
        for (int i = 0; i < count; i++) /* hot */
            burn();
        exit(0);
    }
    wait(NULL);
    for (int i = 0; i < count; i++) /* hot */
        usleep(5000);
    return 0;
}
