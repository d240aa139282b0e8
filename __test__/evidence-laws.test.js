import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parse } from 'parse5'
import { generateCorpus, seeded } from '../bench/corpus.js'
import { htmlToText } from '../index.js'
import { judge } from './evidence-support.js'

const random = seeded(3)
const pick = (list) => list[random(list.length)]
const soup = (parts, most, separator = '') =>
  Array.from({ length: 1 + random(most) }, () => pick(parts)).join(separator)

const UNSEEN = new Set(['script', 'style', 'noscript', 'iframe', 'noembed', 'noframes', 'template'])

function visible(node) {
  if (node.nodeName === '#text') return node.value
  return UNSEEN.has(node.nodeName) ? '' : (node.childNodes ?? []).map(visible).join('')
}

// Tables and selects are left out: a tree builder moves or drops their stray text, and the scanner builds no tree.
const MARKUP = `<p> </p> <b> </b> <div <a <br/> </br> > / = " ' ="x>y" ='<b>' =z < </ <! <? <!-- --> --!> - <!DOCTYPE
  <script> </script> <SCRIPT </script <style> </style> <title> </title> <textarea> </textarea> <xmp> </xmp> <pre>
  <noscript> </noscript> <iframe> </iframe> <template> </template> <![CDATA[ ]]> <svg><title/><![CDATA[c]]></svg>
  &amp; &amp &notin; &notit; &#65 &#x1F600; &#146; &#0; &#xD800; &#99999999999; &# &nGt; & ; one two é 每`
  .split(/\s+/)
  .concat(' ', '\n', '\r\n')

test('the scanner sees the characters that a conforming parser sees', async () => {
  const pages = generateCorpus().pages.slice(0, 2)
  const squeezed = (text) => text.replaceAll(/\s/g, '')
  for (const html of [...pages.map((page) => page.html), ...Array.from({ length: 20_000 }, () => soup(MARKUP, 14))]) {
    assert.equal(squeezed(await htmlToText(html)), squeezed(visible(parse(html))), html.slice(0, 300))
  }
})

test('reading text parts blocks and cells, and keeps the page’s characters', async () => {
  const html = '<h1>“Ａ”</h1> <p>a <b> b</b>c<br>d<table><tr><td>1<td>2</table><pre>\nx\n  y</pre>10<sup>−6</sup>'
  assert.equal(await htmlToText(html), '“Ａ”\n\na bc\nd\n\n1\t2\n\nx\n  y\n\n10⁻⁶')
})

const WORDS =
  `the rate didn’t rise well-known “quoted” (aside) café Größe данные 한국어 数据 25% −5.2 1,000 $40 2019. 10–20
  ≥18 km² 10⁶ ½ [7] max_size a*b R&D end. so, — … ﬁne`.split(/\s+/)

function randomPage() {
  const words = `${soup(WORDS, 40, ' ')} in 47 words`.split(' ')
  const wrap = (word) => pick([word, word, `<b>${word}</b>`, `<a href="/x">${word}</a>`])
  const html = words.map((word) => wrap(word.replace('&', '&amp;')) + pick([' ', ' ', '\n', '<p>'])).join('')
  const start = random(words.length)
  return { html, run: words.slice(start, start + 1 + random(12)).join(' ') }
}

test('any run of whole words from a page is found', async () => {
  for (let round = 0; round < 1000; round++) {
    const { html, run } = randomPage()
    if (!/\p{L}/u.test(run)) continue
    assert.equal((await judge('html', html, run)).status, 'found', `${run} in ${html}`)
  }
})

test('a run with a changed digit is not found', async () => {
  for (let round = 0; round < 1000; round++) {
    const { html, run } = randomPage()
    const digit = pick([...run.matchAll(/\d/g)])
    if (!digit) continue
    // No word has a 3.
    const changed = `${run.slice(0, digit.index)}3${run.slice(digit.index + 1)}`
    assert.equal((await judge('html', html, changed)).status, 'absent', `${changed} in ${html}`)
  }
})
