<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="32" tileheight="48" tilecount="15" columns="5">
 <image source="props.png" width="160" height="144"/>
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="10,26 22,26 28,35 22,44 10,44 4,35"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="10,26 22,26 28,35 22,44 10,44 4,35"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="10,26 22,26 28,35 22,44 10,44 4,35"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="10,26 22,26 28,35 22,44 10,44 4,35"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="10,26 22,26 28,35 22,44 10,44 4,35"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="8" y="35" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index">
   <object id="1" x="8" y="35" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="11,30 21,30 26,37 21,45 11,45 6,37"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index">
   <object id="1" x="5" y="33" width="23" height="12"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="30" height="25"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="30" height="25"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="30" height="25"/>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup draworder="index">
   <object id="1" x="1" y="19" width="30" height="27">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16" width="32" height="32"/>
  </objectgroup>
 </tile>
</tileset>
