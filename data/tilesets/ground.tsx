<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="96" columns="12">
 <image source="ground.png" width="192" height="128"/>
 <tile id="9">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="isWater" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="moveCost" type="float" value="3"/>
   <property name="terrain" value="swamp"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="isSlow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="bridge"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="bridge"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="moveCost" type="float" value="0.8"/>
   <property name="terrain" value="bridge"/>
  </properties>
 </tile>
 <tile id="77">
  <objectgroup draworder="index">
   <object id="1" x="6" y="6" width="10" height="4"/>
   <object id="2" x="6" y="6" width="4" height="10"/>
  </objectgroup>
 </tile>
 <tile id="78">
  <objectgroup draworder="index">
   <object id="1" x="6" y="0" width="4" height="16"/>
  </objectgroup>
 </tile>
 <tile id="79">
  <objectgroup draworder="index">
   <object id="1" x="6" y="6" width="10" height="4"/>
   <object id="2" x="6" y="0" width="4" height="10"/>
  </objectgroup>
 </tile>
 <tile id="80">
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="81">
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="10" height="4"/>
   <object id="2" x="6" y="6" width="4" height="10"/>
  </objectgroup>
 </tile>
 <tile id="82">
  <objectgroup draworder="index">
   <object id="1" x="6" y="0" width="4" height="10"/>
  </objectgroup>
 </tile>
 <tile id="83">
  <objectgroup draworder="index">
   <object id="1" x="6" y="6" width="4" height="10"/>
  </objectgroup>
 </tile>
 <tile id="84">
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="10" height="4"/>
   <object id="2" x="6" y="0" width="4" height="10"/>
  </objectgroup>
 </tile>
</tileset>
