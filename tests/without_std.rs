//! Compiles only if neither the core nor any of its dependencies links `std`, whose panic handler would clash with this one.
#![no_std]

extern crate psr_core;

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
