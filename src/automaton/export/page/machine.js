// One automaton of TABLE. States are counted from 0 here, and shown from 1.
class Machine {
  constructor(first) {
    Object.assign(this, TABLE.automata[first], { first, parents: [] });
    this.size = this.moves.length;
    for (let state = 0; state < this.size; state++) {
      for (const [input, target] of this.transitions(state)) this.parents[target] ??= [state, input];
    }
  }

  transitions(state) {
    const start = this.offsets[state];
    return this.inputs.slice(start, this.offsets[state + 1]).map((input, i) => [input, this.targets[start + i]]);
  }

  step(state, cell) {
    return this.transitions(state).find(([input]) => input === cell)?.[1];
  }

  outcome(state) {
    return ['', 'win', 'draw', 'loss', 'open'][this.outcomes[state]];
  }

  // A path is a list of { state, input }. This is the first one that reaches a state.
  pathTo(state) {
    const path = [];
    for (; state > 0; state = this.parents[state][0]) path.push({ state, input: this.parents[state][1] });
    return [{ state: 0 }, ...path.reverse()];
  }

  // The marks that a path leaves, by cell number.
  marks(path) {
    const marks = [];
    for (const { state, input } of path) {
      if (input) marks[input] ??= 'X';
      if (this.moves[state]) marks[this.moves[state]] ??= 'O';
    }
    return marks;
  }

  history(state) {
    return this.pathTo(state).flatMap(({ state, input }) => [input, this.moves[state] || '-']).slice(1).join(',').replace(/^-,/, '');
  }
}
