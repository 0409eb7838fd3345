//! Literate Haskell: code is marked with `>` or `\begin{code}`, and the rest is comment.

/// The code alone, with every byte of it in its place.
pub(super) fn unlit(bytes: &[u8]) -> Vec<u8> {
    let mut code = bytes.to_vec();
    let mut in_block = false;
    for line in code.split_mut(|&byte| byte == b'\n') {
        if in_block && !line.starts_with(b"\\end{code}") {
            continue;
        }
        in_block = line.starts_with(b"\\begin{code}");
        match line {
            [mark @ b'>', ..] => *mark = b' ',
            _ => line.fill(b' '),
        }
    }
    code
}
