//! Text with `{names}` in it.

#[derive(Debug, PartialEq)]
pub(crate) enum Part<'a> {
    Text(&'a str),
    Name(&'a str),
}

pub(crate) fn parse(template: &str) -> Result<Vec<Part<'_>>, &'static str> {
    let (mut parts, mut rest) = (Vec::new(), template);
    while let Some(brace) = rest.bytes().position(|byte| matches!(byte, b'{' | b'}')) {
        parts.push(Part::Text(&rest[..brace]));
        rest = &rest[brace..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            parts.push(Part::Text(&rest[..1]));
            rest = &rest[2..];
        } else {
            let name = rest.strip_prefix('{').and_then(|inner| inner.split_once('}'));
            let (name, tail) = name.ok_or("a brace has no partner; write `{{` or `}}` for a literal one")?;
            parts.push(Part::Name(name));
            rest = tail;
        }
    }
    parts.push(Part::Text(rest));
    Ok(parts)
}

/// For a reader who has no incident at hand: `{origin.pod}` becomes `POD`, and `{{` a brace.
pub(crate) fn with_placeholders(template: &str) -> String {
    let shown = |part| match part {
        Part::Text(text) => text.to_owned(),
        Part::Name(name) => name.rsplit('.').next().unwrap_or(name).to_uppercase(),
    };
    parse(template).map_or_else(|_| template.to_owned(), |parts| parts.into_iter().map(shown).collect())
}
