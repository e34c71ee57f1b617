//! Tells the code whether it is optimised, and has it built again when an asset is added.

fn main() {
    // The SIMD code must be inlined to be fast. With no optimisation, as in the debug build of a
    // program that uses this library, inlining it takes megabytes of stack.
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
    println!("cargo::rerun-if-changed=assets");
}
