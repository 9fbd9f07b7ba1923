program regions
  use offgauge
  implicit none
  real :: values(1000)
  integer :: i
  call offgauge_begin("fill")
  do i = 1, 1000
    values(i) = 0.5 * (i - 1)
  end do
  call offgauge_end("fill")
  print '(f0.1)', values(1000)
end program
