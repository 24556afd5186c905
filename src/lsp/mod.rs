//! x
pub fn serve(_: &mut dyn std::io::BufRead, _: &mut dyn std::io::Write) -> std::io::Result<bool> {
    Ok(true)
}
