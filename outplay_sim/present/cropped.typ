// One table on a page of just its size, to place in a layout program.
#import "tables.typ": fitted, house, note

#let data = json(bytes(sys.inputs.data))
#set document(title: data.table.title)
#set page(width: auto, height: auto, margin: 3pt, fill: none)
#show: house.with(data.fonts, 10pt)
#set text(number-width: "tabular")

#context {
  let title = data.table.title
  let (width, blocks) = fitted(data.table + (title: ""), 180mm)
  block(width: calc.max(width, 60mm), {
    block(below: 0.7em, strong(title))
    blocks.join()
    note(data.table.notes + data.settings)
  })
}
