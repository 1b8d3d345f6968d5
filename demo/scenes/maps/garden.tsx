<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="garden" tilewidth="16" tileheight="16" tilecount="33" columns="11">
 <image source="tiles.png" width="176" height="48"/>
 <tile id="0" type="grass">
  <properties>
   <property name="cost" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="1" type="path">
  <properties>
   <property name="autotile" value="2x3"/>
   <property name="cost" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="3" type="hedge">
  <properties>
   <property name="autotile" value="2x3"/>
   <property name="cost" type="int" value="99"/>
  </properties>
 </tile>
 <tile id="5" type="water">
  <properties>
   <property name="autotile" value="2x3"/>
   <property name="cost" type="int" value="5"/>
  </properties>
  <animation>
   <frame tileid="5" duration="400"/>
   <frame tileid="7" duration="400"/>
   <frame tileid="9" duration="400"/>
   <frame tileid="7" duration="400"/>
  </animation>
 </tile>
 <tile id="22" type="rock"/>
</tileset>
