<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-longlist">
    <comment>Longlist library</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.longlist.Longlist"/>
    <glob pattern="*.longlist"/>
  </mime-type>
  <mime-type type="application/x-longlist-list">
    <comment>Longlist list file</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.longlist.Longlist"/>
    <glob pattern="*.llist"/>
  </mime-type>
  <mime-type type="application/x-research-info-systems">
    <comment>RIS bibliography</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ris"/>
  </mime-type>
</mime-info>
