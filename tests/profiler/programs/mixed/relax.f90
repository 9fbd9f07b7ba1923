module relaxation
  use iso_c_binding
  implicit none
contains
  subroutine relax(values, n) bind(c)
    integer(c_int), value :: n
    real(c_double), intent(inout) :: values(n)
    integer :: i
    ! LOOP sequential raw function=relax depth=2 calls=5 iterations=195 fp64=390 written=312
    do i = 2, n
      values(i) = (values(i) + values(i - 1)) / 3
    end do
    ! LOOP parallel depth=2 calls=5 iterations=200 fp64=400 read=320 written=320
    values = 3 * values + 1
  end subroutine
end module
