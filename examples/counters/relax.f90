! relax.c in Fortran. docs/counters.md has the commands.

! The program's own count of its work, as PAPI's software-defined events. Hardware counters need none of this.
module own_counters
  use, intrinsic :: iso_c_binding
  implicit none
  integer(c_long_long) :: fused_operations = 0, lines = 0
  !$omp threadprivate(fused_operations, lines)

  interface
    type(c_ptr) function papi_sde_init(name) bind(c)
      import
      character(c_char), intent(in) :: name(*)
    end function

    integer(c_int) function papi_sde_register_counter_cb(library, name, mode, kind, callback, argument) bind(c)
      import
      type(c_ptr), value :: library, argument
      character(c_char), intent(in) :: name(*)
      integer(c_int), value :: mode, kind
      type(c_funptr), value :: callback
    end function
  end interface

contains
  integer(c_long_long) function read_fused_operations() bind(c)
    read_fused_operations = fused_operations
  end function

  integer(c_long_long) function read_lines() bind(c)
    read_lines = lines
  end function

  subroutine register_counters()
    type(c_ptr) :: library
    library = papi_sde_init('relax' // c_null_char)
    if (papi_sde_register_counter_cb(library, 'fma' // c_null_char, 0, 0, c_funloc(read_fused_operations), &
                                     c_null_ptr) /= 0) error stop
    if (papi_sde_register_counter_cb(library, 'lines' // c_null_char, 0, 0, c_funloc(read_lines), &
                                     c_null_ptr) /= 0) error stop
  end subroutine
end module

program relaxation
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use offgauge
  use own_counters
  implicit none
  integer, parameter :: cells = 2**20, steps = 20, parts = 4, cells_per_line = 8
  integer(int64), parameter :: bytes = 8_int64 * cells
  real(real64), save :: field(cells) = 0, source(cells)
  integer :: part, step, child, status

  interface
    integer(c_int) function fork() bind(c)
      import
    end function

    integer(c_int) function waitpid(child, status, options) bind(c)
      import
      integer(c_int), value :: child, options
      integer(c_int), intent(out) :: status
    end function
  end interface

  call register_counters()
  !$omp parallel do num_threads(parts)
  do part = 0, parts - 1
    call fill(part * (cells / parts), cells / parts)
  end do

  call offgauge_begin('solve')
  do step = 1, steps
    call relax()
  end do
  call offgauge_end('solve')

  child = fork()
  if (child == 0) then
    call print_energy()
  else if (waitpid(child, status, 0) /= child) then
    error stop
  end if

contains
  subroutine relax()
    call offgauge_begin('relax')
    call offgauge_parallel(cells)
    call offgauge_reads('source', source, bytes)
    call offgauge_reads('field', field, bytes)
    call offgauge_writes('field', field, bytes)
    field = 0.5_real64 * field + source
    fused_operations = fused_operations + cells
    lines = lines + 3 * cells / cells_per_line
    call offgauge_end('relax')
  end subroutine

  subroutine fill(first, count)
    integer, intent(in) :: first, count
    integer :: i
    call offgauge_begin('fill')
    do i = first, first + count - 1
      source(i + 1) = 1e-6_real64 * i + 1
    end do
    fused_operations = fused_operations + count
    lines = lines + count / cells_per_line
    call offgauge_end('fill')
  end subroutine

  subroutine print_energy()
    real(real64) :: energy
    call offgauge_begin('energy')
    energy = sum(field * field)
    fused_operations = fused_operations + cells
    lines = lines + cells / cells_per_line
    call offgauge_end('energy')
    print '(a, es12.5)', 'energy', energy
  end subroutine
end program
