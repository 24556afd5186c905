//! The language server, over its standard input and output.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout};

use lsp_server::Message;
use serde_json::{Value, json};

use crate::project::*;

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    uri: String,
}

impl Editor {
    fn open(project: &Project, text: &str) -> Self {
        let mut server = project.command("lsp").spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { server, replies, uri: url::Url::from_file_path(project.top.join(BUB)).unwrap().into() };
        assert_eq!(editor.ask("initialize", json!({}))["capabilities"]["hoverProvider"], true);
        editor
            .tell("textDocument/didOpen", json!({ "textDocument": { "uri": editor.uri, "version": 1, "text": text } }));
        editor
    }

    fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": parameters }).to_string());
    }

    fn next(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| json!(Message::read(&mut self.replies).unwrap().expect("the server is still there")))
            .find(is_wanted)
            .unwrap()
    }

    fn ask(&mut self, method: &str, mut parameters: Value) -> Value {
        parameters["textDocument"] = json!({ "uri": self.uri });
        self.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": parameters }).to_string());
        self.next(|reply| reply["id"] == 1)["result"].take()
    }

    fn change(&mut self, change: Value) {
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": self.uri, "version": 2 }, "contentChanges": [change] }),
        );
    }

    fn diagnostics(&mut self, file: &str) -> Value {
        self.next(|message| message["params"]["uri"].as_str().is_some_and(|uri| uri.ends_with(file)))["params"]["diagnostics"].take()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.wait().unwrap();
    }
}

#[test]
fn a_fault_is_shown_after_emoji_mended_and_cleared() {
    let project = Project::with(BUB, clean());
    let mut editor = Editor::open(&project, &skill("description: 🌱票: size"));
    let range = editor.diagnostics("SKILL.md")[0]["range"].take();
    assert_eq!(range["start"], json!({ "line": 2, "character": 16 }));
    let actions = editor.ask("textDocument/codeAction", json!({ "range": range, "context": {} }));
    assert_eq!([&actions[0]["kind"], &actions[1]["kind"]], ["quickfix", "source.fixAll.skillsure"]);
    let edit = &actions[0]["edit"]["changes"][&editor.uri][0];
    editor.change(json!({ "range": edit["range"], "text": edit["newText"] }));
    assert_eq!(editor.diagnostics("SKILL.md"), json!([]));
}

#[test]
fn a_scripts_fault_is_cleared_by_a_config_change() {
    let project = Project::with(BUB, clean()).and(".agents/skills/demo/scripts/a.sh", "echo\r\n");
    let mut editor = Editor::open(&project, &clean());
    assert_eq!(editor.diagnostics("a.sh")[0]["code"], "script-crlf");
    let _project = project.and("skillsure.toml", "[rules]\nscript-crlf = 'off'");
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(editor.diagnostics("a.sh"), json!([]));
}

#[test]
fn hover_and_completion_say_who_reads_a_key() {
    let project = Project::with(BUB, clean());
    let mut editor = Editor::open(&project, "---\nname: demo\nuser-invocable: false\nde");
    let hover = editor.ask("textDocument/hover", json!({ "position": { "line": 2, "character": 3 } }));
    assert!(hover["contents"]["value"].as_str().unwrap().ends_with("Read by claude-code."));
    let items = editor.ask("textDocument/completion", json!({ "position": { "line": 3, "character": 2 } }));
    assert_eq!(items[0]["textEdit"]["newText"], "description: ");
}

#[test]
fn malformed_messages_and_half_typed_headers_do_not_end_the_server() {
    let project = Project::with(BUB, clean());
    let mut editor = Editor::open(&project, "");
    for body in ["{", "[]", r#"{"method": "textDocument/didChange", "params": 3}"#] {
        editor.send(body);
    }
    let text = skill("description: \"é: [a]\"\nmetadata:\n  v: {a: 1}");
    for (end, _) in text.char_indices() {
        editor.change(json!({ "text": text[..end] }));
        editor.diagnostics("SKILL.md");
    }
    assert_eq!(editor.ask("shutdown", json!({})), Value::Null);
}
