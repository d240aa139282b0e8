// Prints a Task for someone watching it. Every verdict, passage and Artifact shown is Raven's own answer.
import { styleText } from 'node:util'

/** @param {string} text @param {Parameters<typeof styleText>[0]} colour */
function heading(text, colour) {
  console.log(`\n${styleText(['bold', colour], text)}`)
}

/** @param {string} text */
function quoted(text) {
  console.log(text.trimEnd().replace(/^/gm, styleText('dim', '  │ ')))
}

/** In a terminal, the address behind each citation's number would bury the prose. @param {string} markdown */
function artifact(markdown) {
  quoted(markdown.replace(/\[(\d+)\]\(http\S+?\)/g, '$1'))
}

/** @param {string} text */
function aside(text) {
  console.log(styleText('dim', `  · ${text}`))
}

export class Narrator {
  #checkpoints = 0

  /** @param {string} prompt */
  user(prompt) {
    heading('You', 'cyan')
    quoted(prompt)
  }

  /** @param {string} title @param {{statusCode: number}} page */
  read(title, { statusCode }) {
    aside(`The model reads "${title}" (HTTP ${statusCode})`)
  }

  /** @param {object} call The arguments of a `raven_task` call. @param {object} value What Raven answered. */
  step(call, value) {
    if (value.status === 'needs-revision') return this.#refusal(call, value)
    if (call.action === 'start') return aside('Raven starts a research Task')
    if (call.action === 'discover') return aside(`Raven searches, and finds ${value.leads.leads.length} Leads`)
    if (call.action === 'steer') return aside('Raven records your steer, and keeps the evidence')
    if (call.action === 'complete') {
      heading('Completed: every Source was fetched and checked again', 'green')
      return artifact(value.renderedArtifact)
    }
    heading(`Checkpoint ${++this.#checkpoints}: ${call.summary}`, 'green')
    // The Sources and the Claim trace are shown once, at the end.
    artifact(value.renderedArtifact.split(/^## Sources$/m)[0])
  }

  #refusal(call, { state }) {
    heading('Checkpoint refused: a quotation is not in its Source', 'red')
    for (const { sourceId, nearest } of state.sources.filter(({ status }) => status === 'failed')) {
      console.log('  The model quoted')
      quoted(call.sources.find((source) => source.sourceId === sourceId).excerpt)
      console.log('  The nearest passage on the page')
      quoted(nearest)
    }
  }
}
