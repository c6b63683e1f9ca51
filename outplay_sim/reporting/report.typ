// A report: each section's findings, charts and tables, then how to make it again.
#import "../present/tables.typ": accent, breakable, fitted, headline, house, look, muted, note

#let data = json(bytes(sys.inputs.data))
#let (wide, tall) = look.paper.map(side => side * 1pt)
#let margin = calc.min(wide, tall) * 0.095
#let room = (width: data.width * 1pt, height: tall - 2.15 * margin)
#set document(title: data.title)
#show: house.with(data.size * 1pt)
#set page(
  width: wide,
  height: tall,
  margin: (x: (wide - room.width) / 2, top: margin, bottom: 1.15 * margin),
  footer: context text(size: 0.8em, fill: muted, {
    let title = data.title.clusters()
    if title.len() > 50 { title.slice(0, 50).join() + "…" } else { data.title }
    h(1fr)
    counter(page).display("1 of 1", both: true)
  }),
)
#set par(leading: 0.55em, spacing: 0.9em)
#show regex("CN \\d+"): box
#set list(spacing: 0.7em, marker: text(fill: accent, "•"))
#show heading: it => block(above: 0pt, below: 0.7em, sticky: true, headline(it.body, size: 1.05em))

#let typed(body, size: 0.78em) = {
  set text(font: ("DejaVu Sans Mono",) + look.fonts.text, size: size)
  breakable(body)
}

// A line never breaks after a flag's hyphens.
#let command(line) = typed(line.split(" ").map(box).join(" "))

// What is short stays in one piece, and what is long starts only where a fair piece of it fits.
#let kept(body, above: 1.3em) = context {
  let (height, piece) = (measure(body, width: room.width).height, room.height * 0.16)
  let long = height > 2 * piece
  if long { block(breakable: false, height: piece, above: above, below: 0pt) + v(-piece) }
  block(breakable: long, width: 100%, above: if long { 0pt } else { above }, body)
}

#let chart((each, caption)) = context {
  let fonts = look.fonts.charts.map(name => "'" + name.replace(regex("['\"&<]"), "") + "'")
  let svg = bytes(each.svg.replace(data.chart_fonts, fonts.join(", ")))
  let drawn(..size) = image(svg, format: "svg", alt: each.title, ..size)
  let scale = calc.min(1, room.height * 0.9 / measure(drawn(width: room.width)).height)
  block(above: 1.3em, breakable: false, drawn(width: room.width * scale) + breakable(note(caption)))
}

#let tables(section) = for each in section.tables {
  context {
    let (blocks,) = fitted(each, room.width, air: if each.columns.last().numeric { 7em } else { 2em })
    blocks.last() += note(each.notes)
    for one in blocks { kept(one) }
  }
}

// A sheet is read across a table, so its type is as large as its page allows.
#let sheet(opening, body) = context {
  let height(content) = measure(content, width: room.width).height
  let scale = (room.height - height(opening) - 3em.to-absolute()) / height(body)
  opening
  text(size: if scale < 0.7 { 1em } else { calc.min(scale * 0.97, 1.2) * 1em }, body)
}

#let start(number) = label("section-" + str(number))
#let small(lines) = if not look.bare { breakable(note(lines)) }

#breakable(headline(data.title, size: 2.1em))
#block(above: 0.9em, text(size: 1.15em, fill: muted, data.subtitle))
#line(length: 100%, stroke: 0.8pt + accent)
#if data.sections.len() > 2 {
  set text(size: 0.85em)
  let entries = data.sections.enumerate().map(((number, section)) => link(start(number), {
    let first = number == 0 or section.part != data.sections.at(number - 1).part
    let many = data.sections.map(each => each.title).dedup().len() < data.sections.len()
    if many and first { strong(section.part + ": ") }
    box(section.title + h(0.4em) + context text(fill: muted, counter(page).display(at: start(number))))
  }))
  breakable(entries.join(h(1.2em, weak: true) + " "))
}
#small((data.reading,))
#for (whose, rules) in data.house_rules {
  block(above: 1.2em, below: 0.7em, sticky: true, breakable(strong("House rules: " + whose)))
  breakable(list(spacing: 0.55em, ..rules))
}

#for (number, section) in data.sections.enumerate() {
  let opening = breakable({
    [#heading(section.title)#start(number)]
    let tags = (upper(section.part), section.sureness).filter(each => each != "")
    if tags != () { block(above: 0pt, sticky: true, text(size: 0.78em, fill: muted, tags.join(" · "))) }
    block(sticky: true, section.about)
    if section.findings != () { list(..section.findings) }
  })
  if section.sheet {
    if number > 0 or data.sections.len() == 1 { pagebreak(weak: true) }
    sheet(opening, tables(section) + small(section.settings))
    pagebreak(weak: true)
  } else {
    kept(opening, above: 2.2em)
    section.charts.zip(section.captions).map(chart).join()
    tables(section)
  }
}

#let recipe = {
  heading("To make this again")
  block(sticky: true, data.recipe)
  block(command(data.command))
  [Each section's command gives all its tables, and the numbers behind its charts.]
  for section in data.sections {
    block(breakable: false, above: 0.8em, {
      set par(leading: 0.4em)
      breakable(text(size: 0.9em, strong(section.title)))
      h(0.8em)
      command(section.command)
      h(0.8em, weak: true)
      breakable(text(size: 0.75em, fill: muted, section.settings.join(" ")))
    })
  }
  block(above: 1.4em, note((data.credit,)))
}

// A short file is shared evenly between the columns; a long one runs down them, page by page.
#let listing(file, content) = {
  let count = calc.max(calc.floor(room.width / 155pt), 1)
  let lines = content.split("\n").filter(line => line != "")
  let column(lines) = typed(size: 0.58em, {
    set par(leading: 0.33em, spacing: 0.33em, hanging-indent: 2em)
    lines.map(par).join()
  })
  block(sticky: true, above: 1.4em, breakable(strong(file)) + text(size: 0.8em, fill: muted, " (also attached)"))
  pdf.attach("/" + file, bytes(content), mime-type: "application/toml")
  if lines.len() > 30 * count { columns(count, column(lines)) } else if lines != () {
    let parts = lines.chunks(calc.max(calc.ceil(lines.len() / count), 6)).map(column)
    block(breakable: false, grid(columns: (1fr,) * count, gutter: 1em, ..parts))
  }
}

#if not look.bare {
  kept(recipe, above: 2.2em)
  for (file, content) in data.scenarios { listing(file, content) }
}
