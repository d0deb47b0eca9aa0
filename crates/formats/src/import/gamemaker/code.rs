//! The plain assignments in an instance's creation code. Nothing is run.

/// Each `name = value` that always happens, where the value is a number, a string or a name.
pub(super) fn assignments(code: &str) -> Vec<(String, String)> {
    let (mut found, mut is_guarded) = (Vec::new(), false);
    for statement in statements(code) {
        let assignment = statement.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        if let Some((name, value)) = assignment.filter(|_| !is_guarded)
            && is_word(name, "_")
            && (is_word(value, "_.-") || unquoted(value).is_some())
        {
            found.push((name.to_owned(), literal(value)));
        }
        // A condition without braces holds for the statement on the next line.
        let keyword = statement.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        is_guarded = matches!(keyword, Some("if" | "else" | "with" | "while" | "for" | "repeat"))
            && !statement.ends_with([';', '}']);
    }
    found
}

/// A GML literal as a property's text: without quotes, with booleans in lower case, and empty for
/// `noone`.
pub(super) fn literal(value: &str) -> String {
    match value.trim().trim_end_matches(';').trim_end() {
        value @ ("True" | "False") => value.to_lowercase(),
        "noone" | "undefined" => String::new(),
        value => unquoted(value).unwrap_or(value).to_owned(),
    }
}

fn is_word(text: &str, marks: &str) -> bool {
    let text = text.trim_end_matches(';').trim_end();
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

fn unquoted(value: &str) -> Option<&str> {
    let inside = value.trim_end_matches(';').trim_end().strip_prefix('"')?.strip_suffix('"')?;
    (!inside.replace("\\\"", "").contains('"')).then_some(inside)
}

/// Splits code into its top-level statements, without comments. Each keeps its semicolon.
fn statements(code: &str) -> Vec<String> {
    let (mut statements, mut open, mut depth) = (Vec::new(), String::new(), 0_usize);
    let mut rest = code;
    while let Some(next) = rest.chars().next() {
        let (length, is_comment) = match next {
            '/' if rest.starts_with("//") => (rest.find('\n'), true),
            '/' if rest.starts_with("/*") => (rest[2..].find("*/").map(|end| end + 4), true),
            '"' => (string_length(rest), false),
            _ => (Some(next.len_utf8()), false),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        open += if is_comment { " " } else { token };
        match next {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && matches!(next, ';' | '\n' | '}') || rest.is_empty() {
            statements.extend(Some(open.trim().to_owned()).filter(|it| !it.is_empty()));
            open.clear();
        }
    }
    statements
}

/// The length in bytes of the string literal that a text starts with, including its quotes.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map(|end| end + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_plainly_and_always_assigned_counts() {
        let code = r#"target = rm_cave; x_to = -16.5 // y_to = 1
            /* hidden = 1; */ say = "a; \"b\" // c" ;
            if (late)
                target = rm_night;
            if (done) { inside = 1; }
            else other = 2;
            sum = 1 + 2; same == 3; var local = 4; call = f("x"); joined = "a" + "b"
            facing = DIR.UP"#;
        let found: Vec<_> =
            assignments(code).iter().map(|it| format!("{}:{}", it.0, it.1)).collect();
        assert_eq!(
            found,
            ["target:rm_cave", "x_to:-16.5", r#"say:a; \"b\" // c"#, "facing:DIR.UP"]
        );
    }
}
