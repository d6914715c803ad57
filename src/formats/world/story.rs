//! A compiled story in version 2 of a world: the number of each field and variant.

use crate::content::story::{
    Address, BuiltIn, Candidate, Choice, ConditionKey, Expression, ExpressionId, Fragment,
    Instruction, Node, Operator, Piece, Selector, Source, Story, Template, Value, Variable,
    VariableId,
};
use crate::content::{Shop, Talker};
use crate::formats::tagged::{Reader, Stored, Writer, stored_enum, stored_id, stored_struct};

stored_struct!(Story { 0: nodes, 1: variables, 2: expressions, 3: code, 4: conditions });
stored_struct!(Node { 0: name, 1: start, 2: is_group, 3: visits });
stored_struct!(Variable { 0: name, 1: source });
stored_enum!(Source { 0: Stored(0: initial), 1: Smart(0: formula) });
// A save's variables are these too.
stored_enum!(Value { 0: Number(0: number), 1: Text(0: text), 2: Bool(0: holds) });
stored_id!(Address, ConditionKey, ExpressionId, VariableId);

stored_enum!(Expression {
    0: Constant(0: value),
    1: Variable(0: variable),
    2: Not(0: operand),
    3: Negate(0: operand),
    4: Binary(0: operator, 1: left, 2: right),
    5: BuiltIn(0: function, 1: arguments),
    6: Call(0: name, 1: arguments),
});
stored_enum!(Operator {
    0: Add,
    1: Subtract,
    2: Multiply,
    3: Divide,
    4: Remainder,
    5: Less,
    6: LessOrEqual,
    7: Greater,
    8: GreaterOrEqual,
    9: Equal,
    10: NotEqual,
    11: And,
    12: Or,
    13: Xor,
});
stored_enum!(BuiltIn {
    0: Visited,
    1: VisitedCount,
    2: HasAnyContent,
    3: Random,
    4: RandomRange,
    5: RandomRangeFloat,
    6: Dice,
    7: Min,
    8: Max,
    9: Round,
    10: RoundPlaces,
    11: Floor,
    12: Ceil,
    13: Inc,
    14: Dec,
    15: Decimal,
    16: Int,
    17: String,
    18: Number,
    19: Bool,
    20: FormatInvariant,
    21: Format,
});

stored_enum!(Instruction {
    0: Say(0: line),
    1: Offer(0: choices),
    2: Pick(0: candidates),
    3: Command(0: fragments),
    4: Set(0: variable, 1: value),
    5: Count(0: counter),
    6: Evaluate(0: expression),
    7: Goto(0: to),
    8: GotoUnless(0: condition, 1: to),
    9: Jump(0: name),
    10: Detour(0: name),
    11: Return,
    12: Stop,
});
stored_struct!(Choice { 0: text, 1: condition, 2: to });
stored_struct!(Candidate { 0: condition, 1: specificity, 2: seen, 3: to });
// Tags are for tools, which work from the scripts.
stored_struct!(Template { 0: pieces } without: tags);
stored_enum!(Piece { 0: Plain(0: fragment), 1: Colon, 2: Select { 0: by, 1: value, 2: cases } });
stored_enum!(Fragment { 0: Text(0: text), 1: Value(0: expression) });
stored_enum!(Selector { 0: Text, 1: Plural, 2: Ordinal });

stored_struct!(Shop { 0: name, 1: sells, 2: currency, 3: buys_percent });
stored_struct!(Talker { 0: name, 1: look, 2: node, 3: is_person, 4: stroll });

impl Stored for Box<Talker> {
    fn read(reader: &mut Reader) -> Self {
        reader.claim(size_of::<Talker>());
        Self::new(Talker::read(reader))
    }

    fn write(&self, writer: &mut Writer) -> bool {
        Talker::write(self, writer)
    }
}
