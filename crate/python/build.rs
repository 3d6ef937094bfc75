fn main() {
    // On macOS, Python's symbols are left for the interpreter to supply.
    pyo3_build_config::add_extension_module_link_args();
}
