! A continued statement, an array assignment, and a loop that calls a module's procedure.
module physics
  implicit none
contains
  subroutine relax(column, rate)
    real(8), intent(inout) :: column(:)
    real(8), intent(in) :: rate
    integer :: i
    do i = 1, size(column)
      column(i) = column(i) / (1 + rate * column(i))
    end do
  end subroutine
end module

program fortran
  use physics
  implicit none
  interface
    subroutine timer_start(line) bind(c)
      integer, value :: line
    end subroutine
    subroutine timer_stop() bind(c)
    end subroutine
  end interface
#ifdef ONE_STEP
  integer, parameter :: n = 1200, steps = 1
#else
  integer, parameter :: n = 1200, steps = 12
#endif
  real(8), allocatable :: a(:, :), b(:, :)
  integer :: i, j, step

  allocate (a(n, n), b(n, n))
  a = 1
  b = 2
  do step = 1, steps
    call timer_start(__LINE__)
    do j = 2, n - 1
      do i = 2, n - 1
        b(i, j) = 0.25d0 * (a(i - 1, j) + a(i + 1, j) + &
                            a(i, j - 1) + a(i, j + 1))
      end do
    end do
    call timer_stop()
    call timer_start(__LINE__)
    a = 0.5d0 * a + &
        0.5d0 * b
    call timer_stop()
    call timer_start(__LINE__)
    do j = 1, n
      call relax(a(:, j), &
                 1d-3 * step)
    end do
    call timer_stop()
  end do
  print *, a(n / 2, n / 2)
end program
