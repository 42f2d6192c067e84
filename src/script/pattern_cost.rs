//! Lua's pattern matcher backtracks and cannot be interrupted. This walks the same choices first, counting steps.

/// About a fifth of a second.
const MAX_STEPS: usize = 40_000_000;
/// Lua gives up near this depth by itself.
const MAX_DEPTH: usize = 220;

#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    First,
    Every,
    Plain,
}

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Once,
    Optional,
    Greedy { least: usize },
    Lazy,
}

enum Item {
    Bytes(Box<[bool; 256]>, Repeat),
    Frontier(Box<[bool; 256]>),
    Balanced(u8, u8),
    /// Either end of a capture, as an index into the marks.
    Mark(usize),
    Again(usize),
    End,
}

/// `start` is as Lua takes it: from 1, or negative from the end.
pub fn is_too_slow(subject: &[u8], pattern: &[u8], start: i64, search: Search) -> bool {
    let choices = pattern.iter().filter(|byte| b"*+-?%".contains(byte)).count();
    let exponent = if search == Search::Plain { 1 } else { choices + 1 };
    if (subject.len() as f64 + 2.0).powf(exponent as f64) * pattern.len() as f64 <= 1e6 {
        return false;
    }
    let from_end = || subject.len().saturating_sub(start.unsigned_abs() as usize);
    let mut at = if start < 0 { from_end() } else { (start as usize).saturating_sub(1) };
    if search == Search::Plain {
        let tries = subject.iter().skip(at).filter(|&byte| Some(byte) == pattern.first()).count();
        return tries.saturating_mul(pattern.len() / 32) > MAX_STEPS;
    }
    if pattern.len() > 100_000 {
        return true;
    }
    // `gmatch` takes a caret literally and `gsub` as an anchor, so for them both readings must be quick.
    if search == Search::Every && pattern.starts_with(b"^") && is_too_slow(subject, pattern, start, Search::First) {
        return true;
    }
    let is_anchored = search == Search::First && pattern.starts_with(b"^");
    let items = read(&pattern[usize::from(is_anchored)..]);
    let mut walk = Walk { subject, marks: [0; 66], steps: 0 };
    while at <= subject.len() && walk.steps <= MAX_STEPS {
        let end = walk.matches(&items, at, 0);
        if search == Search::First && (end.is_some() || is_anchored) {
            break;
        }
        at = end.unwrap_or(0).max(at + 1);
    }
    walk.steps > MAX_STEPS
}

fn in_class(class: u8, byte: u8) -> bool {
    let is_in = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 11,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        _ => return class == byte,
    };
    is_in != class.is_ascii_uppercase()
}

/// The bytes that the first element of `pattern` matches, and the rest of the pattern.
fn read_set(pattern: &[u8]) -> Option<(Box<[bool; 256]>, &[u8])> {
    let set = |test: &dyn Fn(u8) -> bool| Box::new(std::array::from_fn(|byte| test(byte as u8)));
    let inner = match pattern {
        [b'.', rest @ ..] => return Some((set(&|_| true), rest)),
        [b'%', class, rest @ ..] => return Some((set(&|byte| in_class(*class, byte)), rest)),
        [b'[', inner @ ..] => inner,
        [literal, rest @ ..] => return Some((set(&|byte| byte == *literal), rest)),
        [] => return None,
    };
    let is_negated = inner.starts_with(b"^");
    let (mut rest, mut members) = (&inner[usize::from(is_negated)..], [false; 256]);
    loop {
        let (test, length): (&dyn Fn(u8) -> bool, _) = match *rest {
            [b'%', class, ..] => (&move |byte| in_class(class, byte), 2),
            [low, b'-', high, ..] if high != b']' => (&move |byte| (low..=high).contains(&byte), 3),
            [literal, ..] => (&move |byte| byte == literal, 1),
            [] => return None,
        };
        (0..=255).for_each(|byte| members[usize::from(byte)] |= test(byte));
        rest = &rest[length..];
        if let [b']', after @ ..] = rest {
            return Some((Box::new(members.map(|is_in| is_in != is_negated)), after));
        }
    }
}

/// Stops at a malformed element, where Lua raises its own error.
fn read(mut pattern: &[u8]) -> Vec<Item> {
    let (mut items, mut open, mut captures) = (Vec::new(), Vec::new(), 0);
    loop {
        let (item, rest) = match pattern {
            [b'(', rest @ ..] if captures < 32 => {
                open.push(captures);
                captures += 1;
                (Item::Mark(2 * captures - 2), rest)
            }
            [b')', rest @ ..] => (Item::Mark(2 * open.pop().unwrap_or(32) + 1), rest),
            [b'$'] => (Item::End, &pattern[1..]),
            [b'%', b'b', opening, closing, rest @ ..] => (Item::Balanced(*opening, *closing), rest),
            [b'%', digit @ b'1'..=b'9', rest @ ..] => (Item::Again(usize::from(digit - b'1')), rest),
            [b'%', b'f', rest @ ..] if let Some((set, rest)) = read_set(rest) => (Item::Frontier(set), rest),
            _ => match read_set(pattern) {
                Some((set, [b'?', rest @ ..])) => (Item::Bytes(set, Repeat::Optional), rest),
                Some((set, [b'*', rest @ ..])) => (Item::Bytes(set, Repeat::Greedy { least: 0 }), rest),
                Some((set, [b'+', rest @ ..])) => (Item::Bytes(set, Repeat::Greedy { least: 1 }), rest),
                Some((set, [b'-', rest @ ..])) => (Item::Bytes(set, Repeat::Lazy), rest),
                Some((set, rest)) => (Item::Bytes(set, Repeat::Once), rest),
                None => return items,
            },
        };
        items.push(item);
        pattern = rest;
    }
}

struct Walk<'a> {
    subject: &'a [u8],
    marks: [usize; 66],
    steps: usize,
}

impl Walk<'_> {
    /// Where the match ends. Out of steps, it reports a match, which ends all backtracking.
    fn matches(&mut self, mut items: &[Item], mut at: usize, depth: usize) -> Option<usize> {
        let subject = self.subject;
        loop {
            self.steps += 1;
            let Some((item, rest)) = items.split_first().filter(|_| self.steps <= MAX_STEPS && depth < MAX_DEPTH)
            else {
                return Some(at);
            };
            let has = |set: &[bool; 256], at: usize| subject.get(at).is_some_and(|&byte| set[usize::from(byte)]);
            at = match item {
                Item::Bytes(set, Repeat::Once | Repeat::Greedy { least: 1 }) if !has(set, at) => return None,
                Item::Bytes(_, Repeat::Once) => at + 1,
                Item::Bytes(set, _) if !has(set, at) => at,
                Item::Bytes(_, Repeat::Optional) => match self.matches(rest, at + 1, depth + 1) {
                    None => at,
                    found => return found,
                },
                Item::Bytes(set, Repeat::Greedy { least }) => {
                    let most = (at..).take_while(|&at| has(set, at)).count();
                    self.steps += most;
                    return (*least..=most).rev().find_map(|taken| self.matches(rest, at + taken, depth + 1));
                }
                Item::Bytes(set, Repeat::Lazy) => {
                    let mut ends = std::iter::successors(Some(at), |&end| has(set, end).then_some(end + 1));
                    return ends.find_map(|end| self.matches(rest, end, depth + 1));
                }
                Item::Frontier(set) => {
                    let byte = |at: usize| usize::from(subject.get(at).copied().unwrap_or(0));
                    Some(at).filter(|&at| !set[byte(at.wrapping_sub(1))] && set[byte(at)])?
                }
                Item::Balanced(opening, closing) => self.balanced(at, *opening, *closing)?,
                Item::Mark(mark) => {
                    self.marks[*mark] = at;
                    at
                }
                Item::Again(capture) => {
                    let text = subject.get(self.marks[2 * capture]..self.marks[2 * capture + 1])?;
                    self.steps += text.len() / 16;
                    subject[at..].starts_with(text).then_some(at + text.len())?
                }
                Item::End => return (at == subject.len()).then_some(at),
            };
            items = rest;
        }
    }

    fn balanced(&mut self, at: usize, opening: u8, closing: u8) -> Option<usize> {
        let mut level = 1;
        let closes = |&byte: &u8| {
            self.steps += 1;
            level += if byte == closing { -1 } else { i32::from(byte == opening) };
            level == 0
        };
        Some(at + 2 + self.subject[at..].strip_prefix(&[opening])?.iter().position(closes)?)
    }
}
