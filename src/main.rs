fn main() -> std::process::ExitCode {
    transfuge::main()
}
