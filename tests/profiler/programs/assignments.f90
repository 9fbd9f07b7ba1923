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

  ! These need the runtime: the sides overlap or have gaps, or the left must be allocated.
  numbers(2:n) = numbers(1:n - 1)
  new(1, :) = new(2, :)
  fresh = old(:, 1)
  copies = numbers(1:3)
  if (numbers(n) /= 9 .or. new(1, n) /= 92 .or. size(fresh) /= n .or. size(copies) /= 3) error stop 4
end program
