# Run by CPack on the staged files. Debian wants a changelog in its own format, and that and the manual page compressed.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/shadowlab/changelog
"shadowlab (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * See CHANGELOG.md.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
file(CHMOD ${share}/doc/shadowlab/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
execute_process(COMMAND gzip -9n ${share}/doc/shadowlab/changelog ${share}/man/man1/shadowlab.1
    COMMAND_ERROR_IS_FATAL ANY)
