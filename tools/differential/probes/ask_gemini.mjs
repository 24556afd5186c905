// Prints Gemini CLI's verdict on each tree named on standard input.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { SkillManager, Storage } from '@google/gemini-cli-core'

// Gemini reads no project root in a folder that the user has not trusted.
const TRUSTED = true

async function skillsOf(tree) {
  process.env.HOME = join(tree, 'home')
  const manager = new SkillManager()
  await manager.discoverSkills(new Storage(join(tree, 'project')), [], TRUSTED)
  return manager.getDisplayableSkills().map((skill) => ({
    name: skill.name,
    description: skill.description,
    path: skill.location,
  }))
}

// Gemini's own logging would mix with the answer.
console.log = console.info = console.debug = console.error

const verdicts = []
for (const tree of JSON.parse(readFileSync(0, 'utf8'))) {
  try {
    verdicts.push({ loaded: await skillsOf(tree) })
  } catch (error) {
    verdicts.push({ aborts: error.code ?? error.name })
  }
}
process.stdout.write(JSON.stringify(verdicts))
