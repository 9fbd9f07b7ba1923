! Each loop is marked as taking the time or not, in every context.
program continued
  implicit none
  interface
    subroutine burn() bind(c)
    end subroutine
  end interface
  real(8) :: values(64)
  integer :: i, step, count

  count = command_argument_count() + 2
  do step = 1, count ! hot
    do i = 1, 32 * count ! cold
      values(i) = i * 0.5d0
    end do
    call solve(count, &
               1)
    !$omp parallel do &
    !$omp private(i)
    do i = 1, 2 * count ! hot
      call burn()
    end do
    !$omp end parallel do
  end do
  print *, values(32 * count)
contains
  subroutine solve(last, first)
    integer, intent(in) :: last, first
    integer :: k
    do k = first, last ! hot
      call burn()
    end do
  end subroutine
end program
