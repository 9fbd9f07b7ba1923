! Fortran's loops, module variables, allocatables and array syntax.
module kernels
  implicit none
  real(8) :: total = 0, work(4)
contains
  subroutine smooth(old, new, n)
    integer, intent(in) :: n
    real(8), intent(in) :: old(n, n)
    real(8), intent(inout) :: new(n, n)
    integer :: i, j
    ! LOOP parallel calls=1 iterations=8 fp64=128 function=smooth new.written=512 old.read=640
    do j = 2, n - 1
      ! LOOP parallel calls=8 iterations=64 store:new=88(80,8) aliasing=no end=+1|end=+2
      do i = 2, n - 1
        new(i, j) = (old(i - 1, j) + old(i + 1, j)) / 3
      end do
    end do
  end subroutine

  subroutine add_up(values)
    real(8), intent(in) :: values(:)
    integer :: i
    ! LOOP reduction subject=total iterations=10 fp64=10
    do i = 1, size(values)
      total = total + values(i)
    end do
  end subroutine
end module

program modules
  use kernels
  implicit none
  real(8), allocatable :: old(:, :), new(:, :)
  real(8) :: largest
  integer :: i, j, n, counts(3)
  n = 10 + command_argument_count()
  allocate(old(n, n), new(n, n))
  old = 1
  new = 0
  call smooth(old, new, n)
  call add_up(new(2, :))
  ! LOOP sequential raw subject=old lines=+1,+1 iterations=9 old.heap old.bytes=800
  do i = 2, n
    old(i, 1) = old(i - 1, 1) + 1
  end do
  ! LOOP parallel iterations=4 store:old=72(-24)
  do i = n, 1, -3
    old(i, 1) = 2
  end do
  ! LOOP parallel iterations=10 fp64=100
  do j = 1, n
    new(:, j) = old(:, j) * 3
  end do
  ! LOOP parallel iterations=10
  do j = 1, n
    work = old(1:4, j) + 1
    new(1:4, j) = work(4:1:-1)
  end do
  largest = 0
  ! LOOP reduction subject=largest
  do i = 1, n
    largest = max(largest, new(i, 1))
  end do
  counts = 0
  ! LOOP atomic subject=counts
  do i = 1, n
    counts(1 + mod(i, 3)) = counts(1 + mod(i, 3)) + 1
  end do
  ! LOOP sequential exit iterations=2
  do i = 1, n
    if (old(i, 1) > 1 .and. i > 1) exit
    new(i, 2) = 0
  end do
  i = 0
  ! LOOP parallel iterations=10 fp64=5
  do while (i < n)
    i = i + 1
    if (mod(i, 2) == 0) cycle
    new(i, 3) = new(i, 3) + 1
  end do
  ! LOOP parallel iterations=10
  do concurrent (i = 1:n)
    new(i, 4) = old(i, 4) + 1
  end do
  ! LOOP sequential io
  do i = 1, 3
    print *, counts(i), new(i, i), total, largest
  end do
  ! LOOP sequential state
  do i = 1, n
    call random_number(old(i, 1))
  end do
end program
