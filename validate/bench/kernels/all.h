/* The kernels' definitions, for C and CUDA. OpenCL is given the same files joined together. */
#include "list.h"
#include "portable.h"

#include "arithmetic.h"
#include "irregular.h"
#include "probes.h"
#include "regular.h"
