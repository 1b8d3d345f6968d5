<?xml version="1.0" encoding="UTF-8"?>
<tileset name="props" tilewidth="12" tileheight="20" tilecount="2" columns="0" objectalignment="bottom">
 <tileoffset x="1" y="-2"/>
 <properties><property name="author" value="us"/></properties>
 <tile id="0" x="2" y="4" width="8" height="10"><image source="chest.png" width="12" height="20"/></tile>
 <tile id="3" type="container">
  <properties><property name="sound" type="file" value="creak.wav"/></properties>
  <image source="chest.png" width="12" height="20"/>
  <objectgroup><object id="1" name="body" x="1" y="2" width="10" height="8"><ellipse/></object></objectgroup>
 </tile>
</tileset>
