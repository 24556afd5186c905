//! LSP's framing. A message that cannot be read is skipped, where a library would end the server.

use std::io::{self, BufRead, Read};

use lsp_server::Message;

const LENGTH_HEADER: &str = "content-length:";
const LONGEST_HEADER: u64 = 4096;

/// The next message, or why its body is none; `None` at the end of input.
pub fn read(input: &mut dyn BufRead) -> io::Result<Option<serde_json::Result<Message>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if Read::take(&mut *input, LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // After a wrong length, the next header follows stray text on the same line.
        match (line.rsplit_once(LENGTH_HEADER), length) {
            (Some((_, value)), _) => length = value.trim().parse::<u32>().ok(),
            (None, Some(length)) if line.trim().is_empty() => {
                let mut body = Vec::new();
                Read::take(input, length.into()).read_to_end(&mut body)?;
                return Ok(Some(serde_json::from_slice(&body)));
            }
            _ => {}
        }
    }
}
