//! Why a path that leads nowhere is a fault, or is let pass.

use std::path::PathBuf;

/// A path that leads nowhere, as `--verbose` shows it.
pub struct MissingPath {
    pub page: PathBuf,
    pub line: usize,
    pub path: String,
    pub ruling: Ruling,
}

/// A missing path is a fault if it has a cue and no excuse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Fault(Cue),
    Excused(Excuse),
}

/// Why a path is taken for one that the skill should have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Link,
    Anchored,
    Reference,
    Sent,
    Listed,
    Command,
}

/// Why a missing path is no fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Excuse {
    NoCue,
    Placeholder,
    Template,
    Illustration,
    InBlock,
    Lesson,
    CopiedPage,
    Made,
    Optional,
    Ignored,
    InSubmodule,
    FoundAbove,
    UsersProject,
    OtherSkill,
}

impl Cue {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Link => "it is a link",
            Self::Anchored => "it starts from the skill's or the plugin's folder",
            Self::Reference => "it is among the skill's references",
            Self::Sent => "the text sends the model to it",
            Self::Listed => "it is listed with the skill's files",
            Self::Command => "a command runs it",
        }
    }
}

impl Excuse {
    pub fn reason(self) -> &'static str {
        match self {
            Self::NoCue => "nothing shows that it is the skill's own",
            Self::Placeholder => "it is a placeholder or a pattern",
            Self::Template => "it is in a template",
            Self::Illustration => "it is given as an example",
            Self::InBlock => "it is in a block of code or HTML",
            Self::Lesson => "the page teaches how to write skills",
            Self::CopiedPage => "the page is a copy from a website",
            Self::Made => "it is made when the skill is used",
            Self::Optional => "the text allows for its absence",
            Self::Ignored => "git ignores it",
            Self::InSubmodule => "it is in a submodule that is not checked out",
            Self::FoundAbove => "it is found from a folder above the skill",
            Self::UsersProject => "it is in the user's project",
            Self::OtherSkill => "it is another skill's",
        }
    }
}
