# Two Rust static libraries in one program clash on the symbols of Rust's runtime. This script copies the ELF archive
# INPUT to OUTPUT as one object whose only global symbols are Huddle's. It uses AR, LINKER and OBJCOPY, GNU's or LLVM's.

execute_process(COMMAND "${OBJCOPY}" --remove-section=.llvmbc --remove-section=.llvmcmd "${INPUT}" whole.a
                COMMAND_ERROR_IS_FATAL ANY)

# lld cannot tell the architecture from an archive alone, so it is given one of the objects too.
execute_process(COMMAND "${AR}" t whole.a OUTPUT_VARIABLE members COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "huddle[^\r\n]*" member "${members}")
execute_process(COMMAND "${AR}" x whole.a "${member}" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${LINKER}" -r --undefined=huddle_version "${member}" whole.a -o huddle.o
                COMMAND_ERROR_IS_FATAL ANY)

# The section groups go too, or the final link could drop a hidden section in favour of the other library's.
execute_process(COMMAND "${OBJCOPY}" --remove-section=.group --wildcard --keep-global-symbol=huddle_* --strip-debug huddle.o
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${AR}" rcs "${OUTPUT}" huddle.o COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE whole.a "${member}" huddle.o)
