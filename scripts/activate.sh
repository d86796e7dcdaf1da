# Sourced by ./course. Points Rust at the course's own tools and folders, so that the user's
# toolchain, flags and downloads are neither used nor changed.

COURSE_EVCXR=$COURSE_CACHE/evcxr-0.22.0
PATH=$COURSE_ROOT/scripts/shims:$COURSE_ENV/bin:$COURSE_EVCXR/bin:$PATH
CARGO_HOME=$COURSE_CACHE/cargo
CARGO_TARGET_DIR=$COURSE_BUILD/target
CC=$COURSE_ENV/bin/$(uname -m)-conda-linux-gnu-cc
AR=$COURSE_ENV/bin/$(uname -m)-conda-linux-gnu-ar
export COURSE_EVCXR PATH CARGO_HOME CARGO_TARGET_DIR CC AR
export "CARGO_TARGET_$(uname -m | tr a-z A-Z)_UNKNOWN_LINUX_GNU_LINKER=$CC"
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS RUSTC RUSTC_WRAPPER RUSTUP_TOOLCHAIN RUST_SRC_PATH CARGO_BUILD_TARGET
unset PYTHONHOME

# A compiled cell finds Rust's standard library by a relative path, which evcxr breaks when it moves the file.
export LD_LIBRARY_PATH="$COURSE_ENV/lib/rustlib/$(uname -m)-unknown-linux-gnu/lib"
