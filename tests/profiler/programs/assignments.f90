! Array assignments that flang leaves to its runtime. The program stops if one gives a wrong result.
program assignments
  implicit none
  real(8), allocatable :: old(:, :), new(:, :), fresh(:)
  integer, allocatable :: numbers(:), copies(:)
  integer :: i, j, n
  n = 10 + command_argument_count()
  allocate(old(n, n), new(n, n), numbers(n), copies(n))
  numbers = [(i, i = 1, n)]
  new = reshape([(i, i = 1, n * n)], [n, n])
  ! LOOP parallel calls=1 iterations=100 old.written=800 new.read=800
  old = new
  ! LOOP parallel calls=1 iterations=10 copies.written=40
  copies = numbers
  if (any(old /= new) .or. any(copies /= numbers)) error stop 1
  ! LOOP sequential raw subject=old
  do j = 2, n
    old(:, j) = old(:, j - 1)
  end do
  if (old(3, n) /= 3) error stop 2
  ! LOOP parallel iterations=5
  do j = 1, n / 2
    new(:, j) = new(:, j + n / 2)
  end do
  if (new(1, 1) /= 51) error stop 3

  ! LOOP sequential war iterations=9
  numbers(2:n) = numbers(1:n - 1)
  ! LOOP sequential war iterations=9
  copies(1:n - 1) = copies(2:n)
  ! LOOP parallel iterations=10 new.read=80 new.written=80
  new(1, :) = new(2, :)
  if (numbers(n) /= 9 .or. copies(1) /= 2 .or. copies(9) /= 10 .or. new(1, n) /= 92) error stop 4
  ! LOOP parallel iterations=10 new.written=800
  do i = 1, n
    call double(n, new(i, :))
  end do
  ! LOOP sequential raw
  do i = 2, n
    call add(n, new(i - 1, n:1:-1), new(i, :))
  end do
  if (new(2, 1) /= 2 * (52 + 92)) error stop 5

  ! These need the runtime: the sides cross or are unevenly spaced, or the left must be allocated.
  old = reshape([(i, i = 1, n * n)], [n, n])
  old(3, :) = old(:, 1)
  call double(4, old(1:2, 1:2))
  fresh = old(:, 1)
  copies = numbers(1:3)
  if (old(3, 3) /= 3 .or. old(2, 2) /= 24 .or. size(fresh) /= n .or. size(copies) /= 3) error stop 6
contains
  subroutine double(count, values)
    integer :: count
    real(8) :: values(count)
    values = 2 * values
  end subroutine

  subroutine add(count, terms, values)
    integer :: count
    real(8), intent(in) :: terms(count)
    real(8) :: values(count)
    values = values + terms
  end subroutine
end program
