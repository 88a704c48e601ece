fn main() -> std::process::ExitCode {
    coverstock::cli::main()
}
