import assert from 'node:assert/strict'
import { test } from 'node:test'
import { judge } from './evidence-support.js'

/** Kind, content, the excerpts that are found, and those that are absent. */
const RULES = {
  'links and images, whole or severed': [
    'html',
    '<p>See <a href="/r/a_(1)" title="The 2020 report">the report</a> <img alt="A chart" src="c.png">now, please.',
    [
      'See [the report](/r/a_\\(1\\) "The 2020 report") ![A chart](c.png)now',
      'report](/r/a_\\(1\\) "The 2020 report") ![A chart](c.png)now',
      'See [the report](/r/a_\\(1\\) "The',
      'See [the',
      '2020 report") ![A chart](c.png)now, please.',
      'chart](c.png)now, please.',
    ],
    ['A chart', 'The 2020 report', 'profits doubled") now, please.', 'See [the review](/r) now'],
  ],
  'emphasis and code': [
    'html',
    '<p>Set <code>max_size</code> to <b>5*3</b>, or <i>n</i>th &lt;div&gt; of 53.',
    ['Set `max_size` to **5\\*3**, or _n_th <div> of', 'max_size` to **5\\*3', '5\\*3**, or'],
    ['size to', 'to 53', 'of 5*3'],
  ],
  'raw HTML': ['html', '<p>If <b>x</b> rises &amp; y falls</p>', ['If <b>x</b> rises &amp; y'], ['If x <y and more']],
  'lists, headings and tables': [
    'html',
    '<h2>Steps</h2><ol><li>Open R&amp;D<li>Close it</ol><p>In 2016. R&amp;D grew<table><tr><td>24<td>13<tr><td>a|b<td>7',
    ['## Steps\n\n1.  Open R&D\n2.  Close it', '| 24  | 13  |\n| --- | --- |\n| a\\|b | 7   |'],
    ['2413', '16. R&D grew', '> R&D grew'],
  ],
  typography: [
    'text',
    'She said “cafe\u0301—or not…” at ５０％ of the ofﬁce, 10–20\u00a0times a Super\u00admarkt.',
    ['said "café - or not..." at 50% of the office, 10-20 times a Supermarkt.', 'café--or not'],
    ['said "cafe', 'She Said', '1020 times', '20 times', 'at 50', 'markt'],
  ],
  'signs and separators': [
    'text',
    'It fell by −5.2% to -$1,000 with p <0.05, then rose by 7. 5 stayed.',
    ['by -5.2% to', '−$1,000'],
    ['by 5.2%', '5.2% to', '2% to', 'by - 5.2%', '1,000 with', 'to -$1', '0.05, then', 'p >0.05', 'by 7.5', 'by -7'],
  ],
  'exponents and notes': [
    'html',
    '<p>Of 10<sup>-3</sup> m<sup>2</sup>, 2<sup>x</sup> grew.<sup>4</sup> It held[1] up.[2] On the 1<sup>st</sup> too.',
    ['Of 10⁻³ m²,', 'Of 10^-3 m2,', 'grew. It held up.[2] On the 1st', 'grew.4 It held\\[1\\] up.', 'grew.'],
    ['Of 10-3', 'Of 10', 'Of 10⁻³ m,', '2x grew', 'held[3] up', 'grew.5 It'],
  ],
  'hyphens and contractions': [
    'text',
    'A well-\r\nknown evalu-\nation isn’t non-toxic; re-sign it.',
    ['A well-known evaluation', 'evalu- ation', "isn't non-toxic"],
    ['evalu', 'ation', 'evaluation isn', 'toxic', 'resign it'],
  ],
  'scripts without spaces': [
    'text',
    '该药不安全，销量三百五十万，约300万\n人使用。',
    ['销量三百五十万', '约 300万人使用', '不安全,销量'],
    ['安全，销量', '五十万', '约300', '00万人'],
  ],
  'code spans over lines and in tables': [
    'markdown',
    '> Run `npm run\r\n> build`s now\n\n| a |\n| - |\n| `x\\|y` z |',
    ['Run npm', 'npm run builds now', 'x|y z'],
    ['npm run test', 'run build'],
  ],
  'Markdown documents': [
    'markdown',
    '\ufeff# Notes\r\n\r\nA [trial][t] of 10<sup>6</sup> &amp; ![a secret](i.png) more <!-- hidden words -->\r\n\r\n[t]: /address\r\n',
    ['A trial of 10⁶ & more', 'A [trial][t] of', '# Notes'],
    ['a secret', 'hidden words', 'address', 'of 106'],
  ],
}

for (const [name, [kind, content, found, absent]] of Object.entries(RULES)) {
  test(name, async () => {
    const statuses = async (excerpts) =>
      Promise.all(excerpts.map(async (excerpt) => [excerpt, (await judge(kind, content, excerpt)).status]))
    assert.deepEqual(await statuses([...found, ...absent]), [
      ...found.map((excerpt) => [excerpt, 'found']),
      ...absent.map((excerpt) => [excerpt, 'absent']),
    ])
  })
}

test('a Markdown passage comes with its plain words', async () => {
  const verdict = await judge('markdown', '😀 It was **stopped early** today.', 'was stopped early today')
  assert.deepEqual(verdict, {
    status: 'found',
    passage: 'was **stopped early** today',
    start: 6,
    end: 33,
    plain: 'was stopped early today',
  })
})

test('a Markdown passage that starts inside a superscript takes in its base, and is found again', async () => {
  const passage = '10<sup>2 + x</sup> cells were counted in the dish'
  for (const content of [`About ${passage}.`, `<p>About ${passage}.</p>`]) {
    assert.equal((await judge('markdown', content, 'x cells were counted in the dish')).passage, passage)
    assert.equal((await judge('markdown', content, 'x cells were found in the dish')).nearest.passage, passage)
    assert.equal((await judge('markdown', content, passage)).status, 'found')
  }
})

test('an absent excerpt gets the nearest passage and the words that differ', async () => {
  const sentence = 'The board said that revenue didn’t fall below 25.5% in the second half of the year.'
  const content = `Nothing else was on the agenda. ${sentence} The meeting closed at noon.`
  for (const [excerpt, source] of [
    ['One analyst', 'The board'],
    ['did', 'didn’t'],
    ['255', '25.5'],
    ['', 'second'],
  ]) {
    const { nearest, detail } = await judge('text', content, sentence.replace(source, excerpt))
    assert.equal(nearest.passage, sentence)
    assert.deepEqual(
      nearest.differences.map((words) => [words.excerpt.replace('%', ''), words.source.replace('%', '')]),
      [[excerpt, source]],
    )
    assert.ok(detail.includes(source) && !detail.includes('fabricated'))
  }
  const invented = await judge('text', content, 'Penguins migrate across the frozen ocean every winter.')
  assert.equal(invented.nearest, undefined)
  assert.match(invented.detail, /fabricated/)
})

test('a truncated document holds an excerpt unless the cut may have split its end', async () => {
  const status = async (...given) => (await judge(...given, true)).status
  assert.equal(await status('text', 'Sales rose to 25', 'Sales rose'), 'found')
  assert.equal(await status('html', '<p>Sales rose to 25</p><script>a', 'rose to 25'), 'found')
  for (const content of ['Sales rose to 25', 'Sales rose to 25.', 'Sales rose to 25<b']) {
    assert.equal(await status('html', content, 'rose to 25'), 'unverifiable')
  }
})

test('an unverifiable excerpt gets its cause', async () => {
  for (const [reason, kind, content] of [
    ['binary', 'text', '%PDF-1.7\n1 0 obj'],
    ['undecodable', 'text', 'Die Gr\ufffd\ufffde der Stadt ist bekannt, sagt das Amt.'],
    ['undecodable', 'text', Buffer.from('Die Stadt ist bekannt', 'utf16le').toString()],
    ['no-readable-text', 'text', ' \n'],
    ['no-readable-text', 'html', '<title>Shop</title><div id="app">Loading…</div><script src="a.js"></script>'],
    ['bot-challenge', 'html', '<title>Just a moment...</title><script>window._cf_chl_opt={}</script>'],
    ['bot-challenge', 'html', '<title>shop.example</title><p>Please enable JS and disable any ad blocker</p>'],
    ['bot-challenge', 'html', '<title>Access to this page has been denied</title><div id="px-captcha"></div>'],
    ['bot-challenge', 'html', '<iframe src="/_Incapsula_Resource?CWUDNSAI=9">Request unsuccessful.</iframe>'],
    ['bot-challenge', 'html', '<title>Pardon Our Interruption</title><p>Something made us think you were a bot.'],
    [
      'bot-challenge',
      'html',
      "<h1>Access Denied</h1>You don't have permission to access / on this server.<p>Reference #1",
    ],
  ]) {
    assert.equal((await judge(kind, content, 'Die Größe der Stadt ist bekannt')).reason, reason, content)
  }
})

test('a one-line note and an article about challenges are judged', async () => {
  assert.equal((await judge('text', 'Buy milk.', 'Buy bread.')).status, 'absent')
  assert.equal((await judge('markdown', '# Just a moment\n\nBuy milk.', 'Buy milk.')).status, 'found')
  const article = '<title>On captchas</title><p>Sites say “Just a moment...” or “verify you are human”. It annoys.'
  assert.equal((await judge('html', article, 'It annoys.')).status, 'found')
})
