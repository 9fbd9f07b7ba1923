! Region markers for offgauge; offgauge.h describes them. Link with -loffgauge.
!
! The module holds only interfaces, so it needs no object file. Build with -g, so that reports can give lines.
module offgauge
  use, intrinsic :: iso_fortran_env, only: int32, int64
  implicit none
  private
  public :: offgauge_begin, offgauge_end, offgauge_parallel, offgauge_reads, offgauge_writes

  interface
    subroutine offgauge_begin(name)
      character(len=*), intent(in) :: name
    end subroutine

    subroutine offgauge_end(name)
      character(len=*), intent(in) :: name
    end subroutine

    subroutine offgauge_reads(name, array, bytes)
      import :: int64
      character(len=*), intent(in) :: name
      type(*), dimension(*), intent(in) :: array
      integer(int64), intent(in) :: bytes
    end subroutine

    subroutine offgauge_writes(name, array, bytes)
      import :: int64
      character(len=*), intent(in) :: name
      type(*), dimension(*), intent(in) :: array
      integer(int64), intent(in) :: bytes
    end subroutine
  end interface

  interface offgauge_parallel
    subroutine offgauge_parallel(iterations)
      import :: int32
      integer(int32), intent(in) :: iterations
    end subroutine

    subroutine offgauge_parallel_int64(iterations)
      import :: int64
      integer(int64), intent(in) :: iterations
    end subroutine
  end interface
end module
