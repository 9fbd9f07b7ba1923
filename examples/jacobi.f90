! Fortran. Jacobi's method for a heated plate: a stencil with a reduction, and a copy that is worth porting
! because it keeps the grids on the GPU.
!
!     offgauge analyze examples/jacobi.f90 --profile jacobi.profile -- [SIDE [STEPS]]
!     offgauge plan jacobi.profile --target h100 --directives openacc
program jacobi
  implicit none
  real(8), allocatable :: plate(:, :), next(:, :)
  real(8) :: change
  integer :: side, steps, step

  side = argument(1, 1024)
  steps = argument(2, 100)
  if (side < 3 .or. side > 40000 .or. steps < 1) error stop 'usage: jacobi [SIDE [STEPS]]'
  allocate (plate(side, side), next(side, side))
  plate = 20
  plate(:, 1) = 100

  do step = 1, steps
    call relax(side, plate, next, change)
    call copy_interior(side, next, plate)
  end do

  print '(a, f9.4, a, f9.4)', 'beside the hot edge:', plate(side / 2, 2), ', last change:', change

contains

  subroutine relax(n, old, new, largest)
    integer, intent(in) :: n
    real(8), intent(in) :: old(n, n)
    real(8), intent(inout) :: new(n, n)
    real(8), intent(out) :: largest
    real(8) :: mean, change
    integer :: i, j

    change = 0
    do j = 2, n - 1
      do i = 2, n - 1
        mean = (old(i - 1, j) + old(i + 1, j) + old(i, j - 1) + old(i, j + 1)) / 4
        change = max(change, abs(mean - old(i, j)))
        new(i, j) = mean
      end do
    end do
    largest = change
  end subroutine relax

  subroutine copy_interior(n, source, copy)
    integer, intent(in) :: n
    real(8), intent(in) :: source(n, n)
    real(8), intent(inout) :: copy(n, n)
    integer :: i, j

    do j = 2, n - 1
      do i = 2, n - 1
        copy(i, j) = source(i, j)
      end do
    end do
  end subroutine copy_interior

  integer function argument(position, fallback)
    integer, intent(in) :: position, fallback
    character(32) :: text
    integer :: status

    argument = fallback
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *, iostat=status) argument
    if (status /= 0) argument = -1
  end function argument

end program jacobi
