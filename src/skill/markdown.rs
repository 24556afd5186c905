//! What a Markdown parser says of a page: its links and its code.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

use crate::text::Span;

#[derive(Default)]
pub struct Markdown {
    pub links: Vec<Link>,
    /// In order.
    code: Vec<Code>,
}

pub struct Link {
    pub destination: String,
    /// The destination as written.
    pub span: Span,
}

pub struct Code {
    /// With its backticks or fences.
    pub span: Span,
    /// `None` for a code span; for a block, the word after its fence.
    pub language: Option<String>,
}

impl Markdown {
    /// Parses a part of `text`. Spans are offsets in all of it.
    pub fn parse(text: &str, part: Span) -> Self {
        let mut markdown = Self::default();
        let mut events =
            Parser::new_ext(&text[part.clone()], Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES).into_offset_iter();
        let shift = |span: Span| part.start + span.start..part.start + span.end;
        while let Some((event, span)) = events.next() {
            match event {
                Event::Code(_) => markdown.code.push(Code { span: shift(span), language: None }),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let language = match &kind {
                        CodeBlockKind::Fenced(info) => info.split_whitespace().next().unwrap_or_default(),
                        CodeBlockKind::Indented => "",
                    };
                    markdown.code.push(Code { span: shift(span), language: Some(language.to_lowercase()) });
                }
                Event::Start(
                    Tag::Link { link_type, dest_url, id, .. } | Tag::Image { link_type, dest_url, id, .. },
                ) => {
                    let (written, opener) = match link_type {
                        LinkType::Inline => (shift(span), "]("),
                        LinkType::Autolink | LinkType::Email => continue,
                        _ => (
                            shift(
                                events
                                    .reference_definitions()
                                    .get(&id)
                                    .map_or(span, |definition| definition.span.clone()),
                            ),
                            "]:",
                        ),
                    };
                    let source = &text[written.clone()];
                    let start = source.rfind(opener).and_then(|open| Some(open + source[open..].find(&*dest_url)?));
                    let span = start
                        .map_or(written.clone(), |start| written.start + start..written.start + start + dest_url.len());
                    markdown.links.push(Link { destination: dest_url.to_string(), span });
                }
                _ => {}
            }
        }
        markdown.links.sort_by_key(|link| link.span.start);
        markdown.links.dedup_by_key(|link| link.span.start);
        markdown
    }

    pub fn code_at(&self, offset: usize) -> Option<&Code> {
        self.code
            .get(self.code.partition_point(|code| code.span.end <= offset))
            .filter(|code| code.span.contains(&offset))
    }
}
