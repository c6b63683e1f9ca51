// What every handout has: one page, and its headings, boxes and columns.
#import "../../present/tables.typ": accent, breakable, headline, house, ink, look, muted

#let data = json(bytes(sys.inputs.data))
#let hair = 0.5pt + ink.lighten(45%)
#let tint = accent.lighten(92%)

#let caps(body) = text(size: 0.8em, tracking: 0.06em, upper(body))
#let rubric(title) = block(above: 1.1em, below: 0.55em, headline(title))

#let tick(done: false) = box(width: 0.85em, height: 0.85em, baseline: 0.1em, radius: 1pt, stroke: 0.6pt + ink, fill: if done { muted } else { white })

// Boxes to tick off; or, for too many, a line on which to keep count.
#let ticks(count, done: 0, most: 12) = if count > most {
  box(width: 2.5em, stroke: (bottom: 0.5pt + ink), align(center, if done > 0 { str(done) }))
  [ of #count]
} else {
  range(count).map(index => tick(done: index < done)).join(h(0.2em))
}

// Blocks in reading order, down columns of about equal height. Needs a context.
#let balanced(blocks, width, count) = {
  let gutter = 1.4em.to-absolute()
  let each = (width - (count - 1) * gutter) / count
  let heights = blocks.map(one => measure(one, width: each).height + 0.5em.to-absolute())
  let (columns, above) = (((),) * count, 0pt)
  for (one, height) in blocks.zip(heights) {
    columns.at(calc.floor((above + height / 2) / heights.sum() * count)).push(one)
    above += height
  }
  grid(columns: (each,) * count, column-gutter: gutter, ..columns.map(all => stack(spacing: 0.5em, ..all)))
}

// Groups of named rules, each under its heading.
#let rules(groups, width) = {
  let blocks = groups.pairs().map(((title, entries)) => entries.enumerate().map(((number, (name, rule))) => block({
    if number == 0 { block(inset: (top: 0.5em), below: 0.55em, headline(title)) }
    par(hanging-indent: 1em, if name != "" { strong(name + ". ") } + rule)
  })))
  let whole = blocks.map(group => if group.len() <= 4 { stack(spacing: 0.5em, ..group) } else { group })
  set text(size: 0.9em)
  context balanced(whole.flatten(), width, calc.max(int(calc.round(width / 27em.to-absolute())), 1))
}

// Sets `body(width, spare)` as large as one page allows. It may use up the `spare` height.
// A `sketch` gives a body of about the same height, which is quicker to try at each size.
#let one-page(body, sketch: none) = {
  let (wide, tall) = look.paper.map(side => side * 1pt)
  let margin = calc.max(calc.min(wide, tall) * 0.055, 18pt)
  let whole(body, width, spare) = block(width: width, breakable({
    grid(
      columns: (1fr, auto),
      align: bottom,
      column-gutter: 1em,
      headline(data.title, size: if data.title.clusters().len() > 40 { 1.3em } else { 2em }),
      align(right, text(fill: muted)[#data.about \ #caps(data.copy)]),
    )
    block(above: 0.6em, below: 0.6em, line(length: 100%, stroke: 0.8pt + accent))
    body(width, spare)
    if not look.bare and data.settings != "" { block(above: 0.8em, text(size: 0.75em, fill: muted, data.settings)) }
  }))
  set document(title: data.title)
  set page(width: wide, height: tall, margin: margin, fill: white)
  show: house.with(10pt)
  set par(leading: 0.45em, spacing: 0.6em)
  context {
    let room = (width: wide - 2 * margin, height: tall - 2 * margin)
    let tried = if sketch == none { body } else { sketch() }
    let spare(size, body: tried) = room.height / size - measure(whole(body, room.width / size, 0pt)).height
    let size = 1.25 * calc.max(calc.sqrt((room.width / 530pt) * (room.height / 776pt)), calc.min(room.width / 450pt, 0.8))
    // The height goes about as the square of the size, but drops when another column fits.
    let over = size
    while spare(size) < 0pt {
      over = size
      size *= calc.min(calc.pow(1 - spare(size) * size / room.height, -0.5), 0.97)
    }
    for _ in range(3) {
      let between = (size + over) / 2
      if over > 1.03 * size and spare(between) >= 0pt { size = between } else { over = between }
    }
    let unused = spare(size, body: body)
    let fit = calc.min(size, room.height / (room.height / size - unused))
    place(scale(fit * 100%, origin: top + left, reflow: true, whole(body, room.width / size, unused)))
  }
}
