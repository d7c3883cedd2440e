//! Text and numbers for a [`document`](crate::document).

use chomp_text::Words;

/// Someone's text as HTML, also for an attribute in quotes.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(sign, entity))
}

/// A text as HTML, in which what stood in backquotes is code.
pub fn prose(text: &str) -> String {
    let (mut html, mut rest) = (String::new(), text);
    while let Some((before, opened)) = rest.split_once('`')
        && let Some((code, after)) = opened.split_once('`')
    {
        html += &format!("{}<code>{}</code>", escape(before), escape(code));
        rest = after;
    }
    html + &escape(rest)
}

/// Words as HTML, of which the page shows one language.
pub fn say(words: &Words) -> String {
    format!(
        r#"<span lang="en">{}</span><span lang="ru">{}</span>"#,
        prose(&words.en),
        prose(&words.ru)
    )
}

/// A text in both languages, of which the page shows one.
pub fn both(english: &str, russian: &str) -> String {
    format!(
        r#"<span lang="en">{}</span><span lang="ru">{}</span>"#,
        escape(english),
        escape(russian)
    )
}

/// A number, with a decimal comma in Russian.
pub fn number(value: f64, decimals: usize) -> String {
    let english = format!("{value:.decimals$}");
    if decimals == 0 { english } else { both(&english, &english.replace('.', ",")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(escape("<a b='c\">&lt;"), "&lt;a b=&#39;c&quot;&gt;&amp;lt;");
        assert_eq!(prose("<`<1 1>` and `"), "&lt;<code>&lt;1 1&gt;</code> and `");
        assert_eq!(number(9.5, 2), r#"<span lang="en">9.50</span><span lang="ru">9,50</span>"#);
    }
}
