! Arrays are named by the components that hold them.
module mesh
  implicit none
  type field_type
    real(8), allocatable :: density(:), energy(:)
  end type
  type tile_type
    integer :: number
    type(field_type) :: field
  end type
  type chunk_type
    integer :: task
    type(tile_type), allocatable :: tiles(:)
  end type
  type(chunk_type) :: chunk
end module

program components
  use mesh
  implicit none
  integer :: i, t
  t = 1 + command_argument_count()
  allocate(chunk%tiles(t))
  allocate(chunk%tiles(t)%field%density(8 * t))
  allocate(chunk%tiles(t)%field%energy(4 * t))
  ! LOOP parallel chunk%tiles%field%density.written=64 chunk%tiles%field%energy.written=32
  do i = 1, 4 * t
    chunk%tiles(t)%field%density(2 * i - 1:2 * i) = i
    chunk%tiles(t)%field%energy(i) = i
  end do
  if (sum(chunk%tiles(t)%field%density) /= 2 * sum(chunk%tiles(t)%field%energy)) error stop 1
end program
