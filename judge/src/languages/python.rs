//! What Python refuses to start, although `py_compile` passes it.

/// Says so if a line is not UTF-8, and no other encoding is declared by then (PEP 263).
pub fn encoding_error(name: &str, source: &[u8]) -> Option<String> {
    let valid = &source[..str::from_utf8(source).err()?.valid_up_to()];
    let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    (!String::from_utf8_lossy(source).lines().take(line.min(2)).any(declares)).then(|| {
        format!(
            "{name}:{line}: this line is not UTF-8. Save the file as UTF-8, or name its encoding in \
             its first line, as in `# coding: cp1251`"
        )
    })
}
