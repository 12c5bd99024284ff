/* As much of a C++ runtime as GLU's NURBS need. They catch nothing, and ask no object its type. */
#include <stdlib.h>

#include <tessera/app.h>

#define NAMED(symbol) __asm__(symbol) __attribute__((weak))

void *new_object(size_t size) NAMED("_Znwm");
void *new_array(size_t size) NAMED("_Znam");
void delete_object(void *object, size_t size) NAMED("_ZdlPvm");
void delete_array(void *array) NAMED("_ZdaPv");
void bad_array_length(void) NAMED("__cxa_throw_bad_array_new_length");
void pure_virtual(void) NAMED("__cxa_pure_virtual");
void personality(void) NAMED("__gxx_personality_v0");
void resume_unwinding(void) NAMED("_Unwind_Resume");

const void *const class_info[4] NAMED("_ZTVN10__cxxabiv117__class_type_infoE") = {0};
const void *const single_base_info[4] NAMED("_ZTVN10__cxxabiv120__si_class_type_infoE") = {0};
const void *const many_bases_info[4] NAMED("_ZTVN10__cxxabiv121__vmi_class_type_infoE") = {0};

void *new_object(size_t size)
{
    void *object = malloc(size ? size : 1);
    if (!object)
        tsr_app_fail("GLU: not enough memory");
    return object;
}

void *new_array(size_t size)
{
    return new_object(size);
}

void delete_object(void *object, size_t size)
{
    (void)size;
    free(object);
}

void delete_array(void *array)
{
    free(array);
}

void bad_array_length(void)
{
    tsr_app_fail("GLU: an array has an impossible length");
}

void pure_virtual(void)
{
    tsr_app_fail("GLU: a pure virtual function was called");
}

void personality(void)
{
    tsr_app_fail("GLU: a C++ exception was thrown");
}

void resume_unwinding(void)
{
    personality();
}
