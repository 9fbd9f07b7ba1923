! Loops whose port needs nothing but directives. directives_test.c reads the comments in capitals.
program clauses
  implicit none
  integer, parameter :: n = 48
  integer, allocatable :: grid(:, :), spare(:, :)
  integer :: histogram(128), i, j, k, step, total, largest, mixed, near(3)
  logical :: positive

  allocate (grid(n, n), spare(n, n))
  spare = 1
  histogram = 0
  do j = 1, n
    do i = 1, n
      grid(i, j) = mod(i * j, 13)
    end do
  end do

  ! HAS enter data map(to:
  do step = 1, 3
    ! HAS parallel do collapse(2)
    ! HAS private(k, mixed, near)
    ! HAS map(to: grid)
    do j = 1, n ! KERNEL,collapse=2
      do i = 2, n - 1
        do k = 1, 3
          near(k) = grid(i + k - 2, j)
        end do
        mixed = near(1) + 2 * near(2) + &
                near(3)
        spare(i, j) = mod(mixed, 97) + 1
      end do
    end do
    ! HAS update from(spare)
    ! HAS update to(spare)
    spare(step, 1) = spare(step, 1) + 5

    total = 0
    largest = 0
    ! HAS reduction(+: total)
    ! HAS reduction(max: Largest)
    rows: DO j = 1, n ! KERNEL
      do i = 1, n
        total = total + spare(i, j)
        Largest = max(largest, spare(i, j))
        ! HAS atomic update
        histogram(spare(i, j)) = histogram(spare(i, j)) + 1
      end do
    end do rows

    ! HAS target teams distribute
    do j = 1, n ! KERNEL,teams
      k = spare(2, j)
      ! HAS omp parallel do private(mixed)
      do i = 1, n
        mixed = spare(i, j) + k
        grid(i, j) = mixed
      end do
    end do
  end do
  positive = grid(n, n) > 0
  print '(4i8, l2)', total, largest, grid(n - 1, n), histogram(1), positive
end program clauses
