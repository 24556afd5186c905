"""The runtimes, and the releases that the recorded verdicts come from."""

ROOTS = {
    "bub": "project/.agents/skills",
    "bread": "project/agents/helper/skills",
    "claude-code": "project/.claude/skills",
    "codex": "project/.agents/skills",
    "gemini": "project/.gemini/skills",
    "opencode": "project/.opencode/skills",
}

PYTHON_VERSION = "3.12"
PIP_PINS = ("bub==0.5.1",)
NPM_PINS = (
    "@anthropic-ai/claude-code@2.1.358",
    "@breadai/core@0.1.2",
    "@breadai/server@0.1.2",
    "@google/gemini-cli-core@0.61.0",
    "@openai/codex@0.177.4",
    "bun@1.5.0",
    "opencode-ai@1.19.5",
)


def spelt_for(runtime: str, name: str) -> str:
    """A folder name as the runtime's users write it: bread refuses hyphens."""
    return name.replace("-", "_") if runtime == "bread" else name
