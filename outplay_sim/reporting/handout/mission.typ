// A mission's handout: an odds card for each character, to cut out.
#import "../../present/tables.typ": fitted
#import "sheet.typ": accent, data, headline, muted, one-page, rules, ticks

#let tables(all, width) = context for each in all {
  block(above: 0.9em, fitted(each, width, air: width).blocks.join())
}

#let card(each, width) = {
  let cn = if each.cn == "" { box(width: 1.5em, stroke: (bottom: 0.5pt + accent)) } else { str(each.cn) }
  grid(
    columns: (1fr, auto),
    column-gutter: 0.5em,
    row-gutter: 0.7em,
    align: (left + bottom, right + bottom),
    headline(each.name, size: 1.3em) + h(0.5em) + " " + text(size: 0.9em, emph(each.about)),
    headline("CN " + cn, size: 1.3em),
    "Wounds " + ticks(data.death, done: each.wounds, most: 20),
    strong(each.dies),
  )
  text(size: 0.85em, tables(each.tables, width - 16pt))
}

#let narrowest = 255pt

#let whole(card, width, _) = {
  let across = calc.clamp(calc.floor(width / narrowest), 1, data.cards.len())
  let each = (width - 6pt * (across - 1)) / across
  let cut = (paint: muted, thickness: 0.5pt, dash: "dashed")
  grid(
    columns: (each,) * across,
    gutter: 6pt,
    ..data.cards.map(one => grid.cell(inset: 8pt, stroke: cut, card(one, each))),
  )
  if data.findings != () { block(above: 1em, text(size: 0.9em, strong("The odds. ") + data.findings.join(" "))) }
  text(size: 0.85em, tables(data.tables, width))
  block(above: 0.8em, rules(data.rules, width))
}

// Typst keeps every table that it tries, so the size is found with blanks as tall as narrow cards.
#one-page(whole.with(card), sketch: () => {
  let heights = data.cards.map(one => (one.name, measure(card(one, narrowest), width: narrowest - 16pt).height))
  whole.with((one, _) => block(height: heights.to-dict().at(one.name)))
})
