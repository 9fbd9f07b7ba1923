C     Fixed form: numbered loops, implicit types, and a directive too
C     long for one line.
      PROGRAM FIXED
      PARAMETER (N = 40)
      DIMENSION INPUTS(N, N), LEVELS(N, N)
      DO 10 J = 1, N
         DO 10 I = 1, N
            INPUTS(I, J) = MOD(I * J, 7)
   10 CONTINUE
      NTOTAL = 0
      DO 30 J = 1, N ! KERNEL,collapse=2
         DO 20 I = 1, N
            MIDDLE = INPUTS(I, J)
     &             + 1
            LEVELS(I, J) = MIDDLE * MIDDLE
            NTOTAL = NTOTAL + MIDDLE
   20    CONTINUE
   30 CONTINUE
      PRINT '(2I8)', NTOTAL, LEVELS(N, N - 1)
      END
