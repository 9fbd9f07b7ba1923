! Ends by STOP: after MPI_Finalize, and with a failure if it is given an argument.
program sum_up
  implicit none
  include 'mpif.h'
  real :: own(100), total(100)
  integer :: status
  call MPI_Init(status)
  own = 1
  call MPI_Allreduce(own, total, 100, MPI_REAL, MPI_SUM, MPI_COMM_WORLD, status)
  call MPI_Finalize(status)
  if (command_argument_count() > 0) stop 3
  stop
end program
