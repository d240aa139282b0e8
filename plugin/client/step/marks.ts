// Citations as they appear in text.
import type { SourceView } from '../../../index.js'

export type SourceIndex = ReadonlyMap<string, SourceView>

const LINKED = /\[(\d+)\]\(#source:([\w.-]+)\)/g
const MARK = String.raw`(?:\[\d+\]\(#source:[\w.-]+\)|\d+ — (?:failed|unavailable|unchecked))`

/** As the engine renders one: `[[1](#source:a), 2 — failed]`. */
export const RENDERED_CITATION = String.raw`\[${MARK}(?:, ${MARK})*\]`

/** As a model writes one: `[@a; @b]`. */
const STORED_CITATION = /\[@[\w.-]+(?:\s*[;,]\s*@[\w.-]+)*\]/g

/** The marks of a rendered citation. A mark that links to no Source of that number stays text. */
export function marksOf(citation: string, sources: SourceIndex): (SourceView | string)[] {
  return citation
    .slice(1, -1)
    .split(', ')
    .map((mark) => {
      const [, number, id = ''] = [...mark.matchAll(LINKED)][0] ?? []
      const source = sources.get(id)
      return source && source.number === Number(number) ? source : `[${number ?? mark}]`
    })
}

/** Both forms as `[1, 2]`, so that no id shows and two versions of a line compare equal. */
export function withNumbers(text: string, sources: SourceIndex): string {
  const numbers = (citation: string) => citation.match(/(?<=@)[\w.-]+/g)?.map((id) => sources.get(id)?.number ?? '…')
  return text.replace(LINKED, '$1').replace(STORED_CITATION, (citation) => `[${numbers(citation)?.join(', ')}]`)
}
