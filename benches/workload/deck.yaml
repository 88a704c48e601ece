name: Benchmark
template: front.svg
back: back.svg
print: {paper: letter}
cards: cards.csv
